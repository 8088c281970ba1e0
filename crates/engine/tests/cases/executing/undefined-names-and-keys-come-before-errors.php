<?php
function attempt($write) {
    try {
        $write();
    } catch (Error $error) {
        echo $error->getMessage(), $error->getPrevious() ? ', and one before' : '', "\n";
    }
}
attempt(function () { $object = new stdClass; $object->$name = $value; });
attempt(function () { $object = new stdClass; $object->$name .= $value; });
attempt(function () { $object = new stdClass; $object[$key] .= $value; });
attempt(function () { $nothing->$name++; });
attempt(function () { $text = 'abc'; $text[$key] = $value; });
attempt(function () { $number = 3; $number[$key] += $value; });
attempt(function () { $number = 3; $number[$key][$inner] = $value; });
attempt(function () { $number = 3; unset($number[$key]); });
