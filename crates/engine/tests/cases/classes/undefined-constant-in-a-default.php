<?php
class Paths {
    public $cache = CACHE_PATH;
}
function pick($mode = DEFAULT_MODE) {
    return $mode;
}
$paths = new Paths;
$mode = pick();
$plain = PLAIN_NAME;
