export function loadPostgresParser(): typeof import('libpg-query');
export function loadSqliteParser(): typeof import('sqlite3-parser');
export function loadShellParser(): typeof import('unbash');
export function loadAddressParser(): typeof import('ipaddr.js');
export function loadGlobParser(): typeof import('picomatch');
