<?php
$list = array(1);
$replaced = array_replace(array(&$list[0], 2), $list);
$replaced[0] = 5;
echo $list[0], "\n";
