<?php
function report($where) {
    echo $where, ': ', gc_status()['roots'], "\n";
}
function values() {
    gc_collect_cycles();
    report('while the loop starts');
    yield 1;
    gc_collect_cycles();
    report('while the loop moves on');
}
foreach (values() as $value) {
    report('in the loop');
}
