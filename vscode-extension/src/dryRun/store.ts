import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { debounce } from "../debounce";
import { EMPTY_DRAFT } from "./draft";
import type { Form } from "./messages";

/**
 * The panel's form, which outlasts the panel and the window. It is a file of its own because the editor writes its
 * key-value state only now and then, and a reload soon after typing would lose the end of it.
 */
export class FormStore {
  private current?: Form;
  private isWritten = true;
  private readonly writeSoon = debounce(100, () => Promise.resolve(this.flush()));

  constructor(
    private readonly file: string,
    private readonly onError: (error: unknown) => void,
  ) {
    try {
      const stored = JSON.parse(readFileSync(file, "utf8")) as Form;
      if (stored.uri) this.current = { ...stored, draft: { ...EMPTY_DRAFT, ...stored.draft } };
    } catch {
      // There is none before the first dry run.
    }
  }

  get form(): Form | undefined {
    return this.current;
  }

  keep(form: Form): void {
    this.current = form;
    this.isWritten = false;
    this.writeSoon();
  }

  /** By a rename, so that a full disk leaves the last form whole. */
  flush(): void {
    if (this.isWritten) return;
    try {
      mkdirSync(path.dirname(this.file), { recursive: true });
      writeFileSync(`${this.file}.new`, JSON.stringify(this.current), { mode: 0o600 });
      renameSync(`${this.file}.new`, this.file);
      this.isWritten = true;
    } catch (error) {
      this.onError(error);
    }
  }
}
