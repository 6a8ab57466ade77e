import type { JSX } from 'preact';

interface Props {
  readonly label: string;
  readonly name: string;
  readonly value?: string;
  readonly options?: readonly string[];
  readonly placeholder?: string;
  readonly required?: boolean;
}

/** A text field for an exact name, with the names that the log contains as completions. */
export function NameField({
  label,
  name,
  value,
  options,
  placeholder = 'Any',
  required,
}: Props): JSX.Element {
  return (
    <label>
      {label}
      <input
        name={name}
        list={options && `${name}-options`}
        defaultValue={value}
        placeholder={placeholder}
        required={required}
        autocapitalize="off"
        autocomplete="off"
      />
      <datalist id={`${name}-options`}>
        {options?.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </label>
  );
}

/** Returns the form's fields, trimmed. An empty one is absent. */
export function readForm(form: HTMLFormElement): Partial<Record<string, string>> {
  const fields = [...new FormData(form)].map(
    ([name, value]) => [name, (value as string).trim()] as const,
  );
  return Object.fromEntries(fields.filter(([, value]) => value !== ''));
}
