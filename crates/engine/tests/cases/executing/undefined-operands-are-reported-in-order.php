<?php
$list = array(1);
$list[$key] = $value;
$fresh = null;
$fresh[$key] .= $value;
$fresh = array($key => $value);
$number = strlen('abc');
$read = $number->$name;
var_dump($list, $fresh);
