import { hash } from 'node:crypto';
import type { Database } from './database.ts';
import {
  listTemplates,
  PARAMETER_PATTERN,
  type OperationGroup,
  type Template,
} from './operations.ts';
import { formatTransactionSetup } from './postgres-locks.ts';

/**
 * Builds the PL/pgSQL procedure that executes operation groups. The server caches its plans, which
 * unlike prepared statements are valid behind any pooler. Its name has a digest of its code, so that
 * different releases can share a database.
 */
export function buildProcedure(database: Database): { name: string; definition: string } {
  const code = `(_groups jsonb, _lock_ids integer[], _lock_timeout_ms integer,
      inout _now float8 default null, inout _results text[] default '{}')
    language plpgsql as $$
    declare _group jsonb; _operation jsonb; _result text;
    begin
      -- The server's default level may be stricter, with a snapshot from before the locks.
      commit;
      set transaction isolation level read committed;
      set local plan_cache_mode = force_generic_plan;
      ${formatTransactionSetup('perform', '_lock_ids', '_lock_timeout_ms')}
      _now := ${database.now().compile(database.reader).sql};
      for _group_index in 0 .. jsonb_array_length(_groups) - 1 loop
        _group := _groups -> _group_index;
        _result := null;
        for _operation_index in 0 .. jsonb_array_length(_group) - 1 loop
          _operation := _group -> _operation_index;
          case _operation ->> 0
            ${listTemplates()
              .map((template) => formatBranch(database, template))
              .join('\n')}
          end case;
          exit when _result is not null;
        end loop;
        _results := _results || coalesce(_result, 'committed');
      end loop;
    end $$`;
  const name = `gate_execute_${hash('sha256', code).slice(0, 12)}`;
  return { name, definition: `create or replace procedure ${name}${code}` };
}

function formatBranch(database: Database, template: Template): string {
  const expressions = new Map([
    ['now', '_now'],
    ['results', `array_to_string(_results, ',')`],
    ...Object.entries(template.parameterTypes).map(
      ([name, type], index) => [name, `(_operation ->> ${index + 1})::${type}`] as const,
    ),
  ]);
  const text = template
    .buildSql(database)
    .compile(database.reader)
    .sql.replaceAll(PARAMETER_PATTERN, (match, name: string) => expressions.get(name) ?? match);
  return `when '${template.name}' then ${template.kind === 'expression' ? `_result := (${text})` : text};`;
}

/** The argument `_groups`. Each operation is an array of its template's name and its parameters. */
export function encodeGroups(groups: readonly OperationGroup[]): string {
  return JSON.stringify(
    groups.map((group) =>
      group.map(({ template, values }) => [
        template.name,
        ...Object.keys(template.parameterTypes).map((name) => values[name]),
      ]),
    ),
  );
}
