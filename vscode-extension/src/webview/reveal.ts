// Brings a finding's words into view.
import type { Mark } from "./marks";

/** Within the box of its text, and that within the verdict's pane. The form, where the user may be typing, stays put. */
export function revealMark(number: number): void {
  const mark = document.querySelector<HTMLElement>(`mark[data-findings~="${number}"]`);
  const box = mark?.closest<HTMLElement>(".judged");
  if (!mark || !box) return;
  box.scrollTop = mark.offsetTop - box.clientHeight / 3;
  showInPane(mark);
}

export function revealFinding(number: number): void {
  const finding = document.querySelector<HTMLElement>(`[data-finding="${number}"]`);
  finding?.focus({ preventScroll: true });
  if (finding) showInPane(finding);
}

/** In the field where they were typed, ready to be changed. */
export function selectWords(text: string, { start, end }: Mark): void {
  const fields = document.querySelectorAll<HTMLTextAreaElement>("textarea[data-judged]");
  const field = [...fields].find((each) => each.value === text);
  const unitsBefore = (offset: number) => [...text].slice(0, offset).join("").length;
  // A field scrolls to its cursor only as it gains the focus.
  field?.blur();
  field?.setSelectionRange(unitsBefore(start), unitsBefore(start));
  field?.focus();
  field?.setSelectionRange(unitsBefore(start), unitsBefore(end));
}

/** `scrollIntoView` would leave it under the headline, which clings to the pane's top. */
function showInPane(element: HTMLElement): void {
  const [pane, headline] = [document.querySelector(".verdict"), document.querySelector(".headline")];
  const place = element.getClientRects()[0];
  if (!pane || !headline || !place) return;
  const [top, bottom] = [headline.getBoundingClientRect().bottom, pane.getBoundingClientRect().bottom];
  if (place.top < top || place.bottom > bottom) pane.scrollTop += place.top - top - (bottom - top) / 3;
}
