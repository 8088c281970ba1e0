<?php
$box = new stdClass;
$alias = &$box;
$box = &$box;
echo gc_status()['roots'], "\n";
$plain = new stdClass;
$plain = &$plain;
echo gc_status()['roots'], "\n";
