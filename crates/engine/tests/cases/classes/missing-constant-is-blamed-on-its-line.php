<?php
class Settings {
    const LIMITS = [
        'low' => 1,
        'high' => self::CEILING,
    ];
    public static $paths = [
        'home' => '/',
        'cache' => CACHE_PATH,
    ];
}
try {
    Settings::LIMITS['low'];
} catch (Error $error) {
    echo $error->getMessage(), ' on line ', $error->getLine(), "\n";
}
class Paths {
    public $all = [
        'home' => '/',
        'cache' => CACHE_PATH,
    ];
}
new Paths;
