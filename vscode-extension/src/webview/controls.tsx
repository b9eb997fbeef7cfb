import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** More than fills a field at its tallest. */
const MOST_COPIED = 5000;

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

/** It grows with its text, by an unseen copy in the same grid cell: `field-sizing` is too new for VS Code 1.91. */
export function Lines({ label, set, kind, ...rest }: TextProps & { kind?: "judged" | "name" }) {
  return (
    <div class={`grows ${kind === "name" ? "name" : ""}`} data-copy={rest.value.slice(0, MOST_COPIED)}>
      <textarea
        aria-label={label}
        data-judged={kind === "judged" || undefined}
        rows={1}
        spellcheck={false}
        onKeyDown={(event) => kind === "name" && event.key === "Enter" && event.preventDefault()}
        onInput={(event) => set(event.currentTarget.value)}
        {...rest}
      />
    </div>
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
  /** With `what` if a row that held something is removed. */
  set: (rows: Row[], what?: string) => void;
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
  const change = (changed: Row[], focus: string, what?: string) => {
    focusNext.current = focus;
    set(changed, what);
  };
  const remove = (index: number) => {
    const isBlank = JSON.stringify(rows[index]) === JSON.stringify(blank);
    change(rows.toSpliced(index, 1), ".add", isBlank ? undefined : `removing ${noun} ${index + 1}`);
  };
  return (
    <div class="rows" ref={list}>
      {rows.map((row, index) => (
        <div class="row">
          {children(row, (changed) => set(rows.with(index, changed)), index)}
          <button class="remove" aria-label={`Remove ${noun} ${index + 1}`} onClick={() => remove(index)}>
            ×
          </button>
        </div>
      ))}
      <button
        class="add link"
        key="add"
        onClick={() => change([...rows, blank], ".row:last-of-type :is(input, textarea)")}
      >
        Add {noun}
      </button>
    </div>
  );
}
