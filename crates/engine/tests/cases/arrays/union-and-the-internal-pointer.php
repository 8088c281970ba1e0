<?php
$left = array('a', 'b');
next($left);
$union = $left + array(2 => 'c');
echo current($union), "\n";
$left += array(2 => 'c');
echo current($left), "\n";
