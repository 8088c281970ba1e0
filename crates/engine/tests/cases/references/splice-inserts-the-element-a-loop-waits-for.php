<?php
$items = array('item', 'more');
$list = array('p', 'q');
$turns = 0;
foreach ($list as $key => &$value) {
    echo $key, $value, "\n";
    if (++$turns > 3) break;
    array_splice($list, 1, 1, $items);
}
