// Built-ins that change nothing, wait for nothing, and read no file, setting or unnamed table.
// Clocks and random numbers count as pure.
const parseNameSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

const IN_BOTH = `
  avg count max min sum string_agg
  row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value nth_value
  percentile_cont percentile_disc
  abs acos acosh asin asinh atan atan2 atanh ceil ceiling cos cosh degrees exp floor ln log log10 mod
  pi pow power radians random round sign sin sinh sqrt tan tanh trunc
  concat concat_ws format length like lower ltrim octet_length replace rtrim substr substring unistr upper
  date time json json_array_length json_object jsonb_array_length jsonb_object jsonb_insert jsonb_set
`;

export const SQLITE_FUNCTIONS = parseNameSet(`${IN_BOTH}
  group_concat total median percentile log2
  char coalesce glob hex if ifnull iif instr likelihood likely nullif printf quote randomblob soundex
  changes last_insert_rowid total_changes sqlite_source_id
  sqlite_version trim typeof unhex unicode unistr_quote unlikely zeroblob
  datetime julianday strftime timediff unixepoch
  json_array json_error_position json_extract json_group_array json_group_object json_insert
  json_patch json_pretty json_quote json_remove json_replace json_set json_type json_valid
  jsonb jsonb_array jsonb_extract jsonb_group_array jsonb_group_object jsonb_patch jsonb_remove jsonb_replace
  bm25 highlight snippet matchinfo offsets
`);

export const SQLITE_TABLE_FUNCTIONS = parseNameSet(
  'json_each json_tree jsonb_each jsonb_tree generate_series',
);

/** Those whose one column takes the name of their alias. */
export const POSTGRES_SERIES = parseNameSet(`
  generate_series generate_subscripts unnest regexp_matches regexp_split_to_table string_to_table
  json_object_keys jsonb_object_keys jsonb_path_query
`);

export const POSTGRES_FUNCTIONS = parseNameSet(`${IN_BOTH} ${[...POSTGRES_SERIES].join(' ')}
  any_value array_agg bit_and bit_or bit_xor bool_and bool_or every mode range_agg range_intersect_agg
  corr covar_pop covar_samp regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx
  regr_sxy regr_syy stddev stddev_pop stddev_samp var_pop var_samp variance xmlagg
  acosd asind atan2d atand cbrt cosd cot cotd div erf erfc factorial gcd lcm min_scale random_normal
  scale sind tand trim_scale width_bucket num_nonnulls num_nulls
  ascii bit_count bit_length btrim casefold char_length character_length chr convert convert_from
  convert_to crc32 decode encode get_bit get_byte initcap is_normalized left like_escape lpad md5
  normalize overlay parse_ident position quote_ident quote_literal quote_nullable regexp_count
  regexp_instr regexp_like regexp_match regexp_replace regexp_split_to_array regexp_substr repeat
  reverse right rpad set_bit set_byte sha224 sha256 sha384 sha512 similar_to_escape split_part
  starts_with string_to_array strpos to_ascii to_bin to_hex to_oct translate
  age clock_timestamp date_add date_bin date_part date_subtract date_trunc extract isfinite
  justify_days justify_hours justify_interval make_date make_interval make_time make_timestamp
  make_timestamptz now overlaps statement_timestamp timeofday timezone to_char to_date to_number
  to_timestamp transaction_timestamp
  bool float4 float8 int2 int4 int8 interval numeric text timestamp timestamptz varchar
  array_append array_cat array_dims array_fill array_length array_lower array_ndims array_position
  array_positions array_prepend array_remove array_replace array_reverse array_sample array_shuffle
  array_sort array_to_json array_to_string array_upper cardinality trim_array
  daterange int4range int8range numrange tsrange tstzrange isempty lower_inc lower_inf upper_inc
  upper_inf range_merge multirange enum_first enum_last enum_range
  json_agg json_array_elements json_array_elements_text json_build_array json_build_object json_each
  json_each_text json_extract_path json_extract_path_text json_object_agg json_populate_record
  json_populate_recordset json_strip_nulls json_to_record json_to_recordset json_typeof
  jsonb_agg jsonb_array_elements jsonb_array_elements_text jsonb_build_array jsonb_build_object
  jsonb_contains jsonb_each jsonb_each_text jsonb_exists jsonb_exists_all jsonb_exists_any
  jsonb_extract_path jsonb_extract_path_text jsonb_object_agg jsonb_path_exists jsonb_path_match
  jsonb_path_query_array jsonb_path_query_first jsonb_populate_record jsonb_populate_recordset
  jsonb_pretty jsonb_set_lax jsonb_strip_nulls jsonb_to_record jsonb_to_recordset jsonb_typeof
  row_to_json to_json to_jsonb xmlexists xpath xpath_exists
  numnode phraseto_tsquery plainto_tsquery setweight strip to_tsquery to_tsvector ts_headline ts_rank
  ts_rank_cd tsvector_to_array websearch_to_tsquery
  abbrev broadcast family host hostmask masklen netmask network set_masklen
  area box center circle point polygon radius gen_random_uuid uuidv4 uuidv7
  col_description current_database current_schema current_schemas format_type obj_description
  pg_collation_for pg_column_size pg_database_size pg_get_constraintdef pg_get_expr pg_get_indexdef
  pg_indexes_size pg_relation_size pg_size_bytes pg_size_pretty pg_table_is_visible pg_table_size
  pg_total_relation_size pg_typeof version
  pg_get_serial_sequence pg_get_userbyid pg_get_viewdef system_user to_regclass to_regtype
  has_column_privilege has_schema_privilege has_table_privilege
  gamma lgamma timetz uuid_extract_timestamp uuid_extract_version json_agg_strict jsonb_agg_strict
  array_to_tsvector json_to_tsvector jsonb_to_tsvector querytree ts_delete ts_filter tsquery_phrase
`);
