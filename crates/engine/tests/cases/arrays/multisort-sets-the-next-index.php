<?php
$mixed = array('name' => 'b', 5 => 'a');
array_multisort($mixed);
$mixed[] = 'c';
print_r($mixed);
