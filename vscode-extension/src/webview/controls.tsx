import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface TextProps {
  id?: string;
  label?: string;
  placeholder?: string;
  value: string;
  set: (value: string) => void;
}

export function Line({ label, set, ...rest }: TextProps & { list?: string; inputMode?: "decimal" }) {
  return (
    <input
      type="text"
      aria-label={label}
      spellcheck={false}
      onInput={(event) => set(event.currentTarget.value)}
      {...rest}
    />
  );
}

export function Lines({ label, set, ...rest }: TextProps) {
  return (
    <textarea
      aria-label={label}
      rows={1}
      spellcheck={false}
      onInput={(event) => set(event.currentTarget.value)}
      {...rest}
    />
  );
}

export function Group({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <div class="field" role="group" aria-label={title}>
      <div class="caption">
        <span class="label">{title}</span>
        {hint && <span class="hint">{hint}</span>}
      </div>
      {children}
    </div>
  );
}

interface RowsProps<Row> {
  /** What one row is, as in `sample`. */
  noun: string;
  rows: Row[];
  blank: Row;
  set: (rows: Row[]) => void;
  children: (row: Row, setRow: (row: Row) => void, index: number) => ComponentChildren;
}

/** A list that the user lengthens and shortens. The focus follows, so that the keyboard is never stranded. */
export function Rows<Row>({ noun, rows, blank, set, children }: RowsProps<Row>) {
  const list = useRef<HTMLDivElement>(null);
  const focusNext = useRef<string | null>(null);
  useLayoutEffect(() => {
    if (focusNext.current) list.current?.querySelector<HTMLElement>(focusNext.current)?.focus();
    focusNext.current = null;
  });
  const change = (changed: Row[], focus: string) => {
    focusNext.current = focus;
    set(changed);
  };
  return (
    <div class="rows" ref={list}>
      {rows.map((row, index) => (
        <div class="row">
          {children(row, (changed) => set(rows.with(index, changed)), index)}
          <button
            class="remove"
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => change(rows.toSpliced(index, 1), ".add")}
          >
            ×
          </button>
        </div>
      ))}
      <button class="add" key="add" onClick={() => change([...rows, blank], ".row:last-of-type > :first-child")}>
        Add {noun}
      </button>
    </div>
  );
}
