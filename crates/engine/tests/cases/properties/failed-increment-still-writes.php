<?php
class Sealed {
    public function __construct(public readonly object $inner) {}
}
class Lazy {
    public function __get($name) { return new stdClass; }
}
$sealed = new Sealed(new stdClass);
try {
    $sealed->inner++;
} catch (Error $error) {
    echo $error->getMessage(), ' after ', $error->getPrevious()->getMessage(), "\n";
}
$lazy = new Lazy;
try {
    --$lazy->made;
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
var_dump($lazy);
