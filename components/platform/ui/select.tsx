import { useId, type ReactNode } from "react";

interface SelectProps<Value extends string> {
  label: string;
  value: Value;
  options: { value: Value; label: string }[];
  onChange(value: Value): void;
}

/** A choice in a menu. It takes effect at once. */
export function Select<Value extends string>({
  label,
  value,
  options,
  onChange,
}: SelectProps<Value>): ReactNode {
  const id = useId();
  return (
    <div className="flex items-center justify-between gap-2 pl-2.5 text-sm">
      <label htmlFor={id} className="shrink-0 text-muted">
        {label}
      </label>
      <select
        id={id}
        value={value}
        onChange={({ target }) => onChange(target.value as Value)}
        className="h-9 min-w-0 cursor-pointer truncate rounded-lg px-1 text-right -outline-offset-2 *:bg-card *:text-left hover:bg-wash pointer-coarse:h-11"
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}
