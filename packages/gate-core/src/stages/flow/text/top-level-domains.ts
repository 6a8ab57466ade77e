// Without a path, only its ending tells a site from a file, an abbreviation or a missing space.
const COUNTRIES =
  'a[cdefgilmoqrstuwxz]|b[abdefghijmnorstvwyz]|c[acdfghiklmnoruvwxyz]|d[ejkmoz]|e[cegrstu]|f[ijkmor]|g[abdefghilmnpqrstuwy]|h[kmnrtu]|i[delmnoqrst]|j[emop]|k[eghimnprwyz]|l[abcikrstuvy]|m[acdeghklmnopqrstuvwxyz]|n[acefgilopruz]|om|p[aefghklmnrstwy]|qa|r[eosuw]|s[abcdeghijklmnorstuvxyz]|t[cdfghjklmnortvwz]|u[agksyz]|v[aceginu]|w[fs]|y[et]|z[mw]';
const OTHERS = [
  'com org net edu gov int info biz app dev xyz top site online shop store club link click live',
  'cloud tech page blog news pro mobi icu vip fun work space website email help support example',
  'test finance bank money cash fund credit capital loan exchange trade market business company',
  'agency services solutions digital network systems center world life today global ltd inc llc',
  'asia travel health legal social media studio academy zone buzz win bid lol ink wiki cyou sbs',
  'cfd bond monster quest rest cam one art autos download security',
  'рф рус укр бел срб қаз онлайн сайт ελ 中国 公司 网络 한국 xn--.*',
].flatMap((line) => line.split(' '));
const SITE_ENDINGS = new RegExp(`^(?:${[COUNTRIES, ...OTHERS].join('|')})$`, 'i');
// These are countries too, but they nearly always end a file's name.
const FILE_ENDINGS = /^(?:py|md|sh|rs)$/i;

export const isTopLevelDomain = (ending: string): boolean =>
  SITE_ENDINGS.test(ending) && !FILE_ENDINGS.test(ending);
