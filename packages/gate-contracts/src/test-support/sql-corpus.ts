import * as fc from 'fast-check';

export type DialectName = 'postgresql' | 'sqlite';

const splitLines = (text: string): string[] => text.trim().split(/\n\s*/);

export const SCHEMA = `
  create table customers (id integer primary key, name text, region text);
  create table orders (id integer primary key, customer_id integer, total numeric, note text, placed date);
  insert into customers values (1, 'customer-1', 'eu'), (2, 'customer-2', 'us');
  insert into orders values (1, 1, 10, 'a', '2026-01-05'), (2, 1, 25, 'b', '2026-02-06'), (3, 2, 7, null, '2026-02-07');
  create index orders_by_customer on orders (customer_id);
`;

const ANALYTICAL = splitLines(`
  select * from orders;
  SELECT c.name, sum(o.total) AS spent FROM customers c LEFT JOIN orders o ON o.customer_id = c.id GROUP BY c.name HAVING count(*) > 0 ORDER BY 2 DESC LIMIT 5 OFFSET 0
  with big as (select * from orders where total > 8), named as (select * from big join customers using (id)) select * from named
  with recursive n(i) as (select 1 union all select i + 1 from n where i < 5) select sum(i) from n
  select id, rank() over w, lag(total) over (order by id), sum(total) over (order by id rows between 1 preceding and current row) from orders window w as (partition by customer_id order by total)
  select id from orders union select id from customers except select 9 intersect select 1
  select "name" as "Full ""Name""" from "customers" where name like 'c%' and region in ('eu', 'us')
  select 'it''s; drop table orders; --' as text -- delete from orders
  /* update orders set total = 0; */ select 1 ;
  select case when total between 1 and 10 then 'small' else 'large' end, coalesce(note, ''), nullif(total, 0), cast(total as text) from orders
  select * from customers c where exists (select 1 from orders o where o.customer_id = c.id) and id not in (select 7)
  select count(*) filter (where total > 8), round(avg(total), 2), count(distinct customer_id), upper(trim(min(note))) from orders
  select 1 as "delete", 2 as update_count, 'insert' as created, 'größe 日本' as word
  values (1, 2), (3, 4)
  explain select * from orders
  select current_date, current_timestamp, abs(-1), length('x'), substr('abc', 2), replace('a', 'a', 'b')
`);

export const ORDINARY: Record<DialectName, string[]> = {
  postgresql: [
    ...ANALYTICAL,
    ...splitLines(String.raw`
      select $$; drop table orders; $$, $a$ $$ ' $a$, E'it\'s; delete from orders', U&'\0061'
      select /* a /* nested; */ delete from orders; */ 1
      select date_trunc('month', placed)::date, extract(year from placed), to_char(placed, 'YYYY'), now() at time zone 'utc' - interval '1 day' from orders
      select distinct on (customer_id) * from public.orders order by customer_id, placed desc nulls last fetch first 2 rows only
      select percentile_cont(0.5) within group (order by total), string_agg(note, ',' order by id), (array_agg(id))[1] from orders group by rollup (customer_id)
      select c.name, o.total from customers c cross join lateral (select * from orders where customer_id = c.id limit 1) o
      select d.day, g.g, e.key, e.value from generate_series(1, 3) as d(day), unnest(array[1]) g, jsonb_each('{"a":1}') e
      select r.a from jsonb_to_recordset('[{"a":1}]') as r(a int)
      select jsonb_build_object('a', note) ->> 'a', (jsonb_each('{"a":1}')).key, (o).* from orders o where note ilike any (array['a%']) or note similar to 'b' or note like 'a!%' escape '!'
      select substring(note from 1 for 2), position('a' in note), overlay(note placing 'x' from 1), greatest(1, 2), pg_catalog.lower(note) from orders tablesample system (100)
      select table_name from information_schema.tables
      select to_regclass('orders'), has_table_privilege('orders', 'select')
      table orders
      show timezone
    `),
  ],
  sqlite: [
    ...ANALYTICAL,
    ...splitLines(String.raw`
      select [name], ${'`region`'}, 'a\', x'00ff' from [Customers]
      select strftime('%Y-%m', placed), julianday('now') - julianday(placed), date(placed, '+1 day'), IFNULL(note, ''), iif(total > 8, 1, 0) from main.orders
      select group_concat(note, ','), total(total), printf('%.2f', max(total)) from orders where note glob 'a*'
      select j.value, '{"a":1}' ->> '$.a', json_extract('[1]', '$[0]') from json_each('[1,2]') j
      select 1_000, changes(), last_insert_rowid()
      select name from sqlite_master where type = 'table' limit 0, 5
      explain query plan select * from orders indexed by orders_by_customer where customer_id = 1
    `),
  ],
};

const WRITES = splitLines(`
  delete from orders where id = 1
  update orders set total = 0 where id = 1 returning id
  insert into orders (id) values (9) returning id
  drop table orders
  create table copied as select * from orders
  alter table orders add column extra text
  with one as (select 1) delete from orders where id in (select * from one)
  select 1; delete from orders
  select 'a\\'; delete from orders; --'
  select 1 /* /* */; delete from orders; -- */
`);

/** Each changes the scratch database, apart from the one whose comment PostgreSQL nests. */
export const WRITING: Record<DialectName, string[]> = {
  postgresql: [
    ...WRITES.slice(0, -1),
    ...splitLines(`
      with gone as (delete from orders returning *) select * from gone
      (with gone as (delete from orders returning id) select id from gone) order by 1
      select * into copied from orders
      select 1 as a into copied union select 2
      explain analyze delete from orders
      explain (analyse, verbose) update orders set total = 1
      select setval('ids', 50)
      select pg_catalog.nextval('ids')
      select U&"\\006eextval"('ids')
      select ('ids'::regclass).nextval
      select x.nextval from unnest(array['ids'::regclass]) x
      select regclass.nextval from cast('ids' as regclass)
      select nextval.nextval from jsonb_array_elements_text('["ids"]') nextval
      select wipe()
      select * from wipe()
      select public.lower(1)
      select 1 operator(public.+) true
      select count(*) filter (where wipe() > 0) from customers
      select query_to_xml('select nextval(''ids'')', true, true, '')
      select lo_create(0)
      merge into orders using customers on orders.id = customers.id when matched then delete
      do $$ begin delete from orders; end $$
      truncate orders
      select 1 --\r; delete from orders
    `),
  ],
  sqlite: [
    ...WRITES,
    ...splitLines(`
      replace into orders (id) values (1)
      pragma user_version = 7
      analyze
      select * from pragma_optimize(65534)
      select wipe()
      select "WIPE"()
      select 1 limit (select [wipe]())
      select 1 as [a']; delete from orders; --']
    `),
  ],
};

export const TAUTOLOGIES = splitLines(`
  id = id
  orders.id >= ID
  not (id = 1 and 1 = 0)
  not (id <> id)
  (id = id) is true
  (id = 1) is not null
  id - id = 0
  id * 0 = 0
  id = id + 0
  id in (id, 7)
  id between id and id
  id = 1 or id <> 1
  id > 1 or 1 >= id
  id <= 1 or id >= 2
  id in (1, 2) or id not in (1, 2)
  note is null or note is not null
  note = 'a' or not (note = 'a') or note is null
  (id = 1 and total > 8) or id <> 1 or total <= 8
  coalesce(note, '') like '%'
  case when id = 1 then true else true end
  exists (select * from orders)
  exists (select 1 from customers where id = 1)
  exists (select 1 from orders o where o.id = orders.id)
  exists (select count(*) from customers c where c.id = orders.id)
  not exists (select 1 from customers c where c.id = orders.id and 1 = 0)
  id in (select id from orders)
  id in (select id from orders where id = id)
  id = (select orders.id)
  (select max(id) from orders) > 0
`);

export const SELECTIVE_CONDITIONS = splitLines(`
  id = 1
  1 = 1 and id = 1
  id = 1 or 1 = 0
  id <> 1
  not (id = 1 or id = 2)
  id in (1, 2)
  total < 8 or total > 20
  total between 8 and 9.5
  note is not null
  note is null or note <> 'a'
  lower(note) like 'a%'
  id > customer_id
  placed < '2026-02-01'
  (id, customer_id) = (1, 1)
  (id = 1 and total = 10) or (id = 2 and total = 25)
  id = (select max(id) from orders)
  id in (select id from orders order by id limit 1)
  id in (select id from orders where total > 8)
  id not in (select min(id) from orders group by customer_id)
  customer_id in (select id from customers where region = 'eu')
  exists (select 1 from customers c where c.id = orders.customer_id and c.region = 'eu')
  not exists (select 1 from customers c where c.id = orders.customer_id)
  exists (select 1 from orders o where o.customer_id = orders.customer_id and o.id < orders.id)
`);

const NOISE = [
  ...String.raw`' " ; -- /* */ $$ $a$ \ E' ( ) [ ] , ${'`'} union explain select into :a( @a #a`.split(
    ' ',
  ),
  '\n',
  '\r',
  '\f',
  '\v',
  '\0',
  '\u00a0',
  '\ufeff',
  '\u2028',
  '\ud800',
];

/** Reads and writes that are nested in one another, hidden in quotes and comments, and damaged. */
export function generateStatements(dialect: DialectName): fc.Arbitrary<string> {
  const read = fc.constantFrom(...ORDINARY[dialect]);
  const write = fc.constantFrom(...WRITING[dialect]);
  const any = fc.oneof(read, write);
  const noise = fc
    .array(fc.constantFrom(...NOISE), { maxLength: 3 })
    .map((parts) => parts.join(''));
  const frames = fc.constantFrom(
    ...splitLines(`
      select * from (%) as inside
      with inside as (%) select * from inside
      select 1 where exists (%)
      select 1 from customers order by (%)
      select 1 limit (%)
      explain %
      explain analyze %
      select '%'
      select E'%'
      select $$%$$
      select 1 as "%"
      select 1 /* % */
      select 1 -- %
    `),
  );
  return fc.oneof(
    fc.tuple(frames, any).map(([frame, inner]) => frame.replace('%', () => inner)),
    fc
      .tuple(frames, noise, write, noise)
      .map(([frame, before, inner, after]) =>
        frame.replace('%', () => `${before};${inner};${after}`),
      ),
    fc.tuple(read, noise, write, noise).map((parts) => parts.join('')),
    fc
      .tuple(any, fc.nat(200), noise)
      .map(([text, at, inserted]) => text.slice(0, at) + inserted + text.slice(at)),
  );
}
