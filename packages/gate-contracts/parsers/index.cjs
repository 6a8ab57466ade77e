// A policy pays only for the parsers that it uses. `require` is lazy and synchronous in both builds.
exports.loadPostgresParser = () => require('libpg-query');
exports.loadSqliteParser = () => require('sqlite3-parser');
exports.loadShellParser = () => require('unbash');
exports.loadAddressParser = () => require('ipaddr.js');
exports.loadGlobParser = () => require('picomatch');
