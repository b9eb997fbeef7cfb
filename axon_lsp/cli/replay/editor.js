
// In VS Code, the extension carries out what the buttons ask.
const editor = acquireVsCodeApi();
const line = document.getElementById("line");
const openLine = (number) => editor.postMessage({ type: "open", line: Number(number) });
const openTyped = () => (line.value && line.reportValidity() ? openLine(line.value) : line.focus());

for (const type of ["again", "change"]) {
  document.getElementById(type).addEventListener("click", () => editor.postMessage({ type }));
}
document.getElementById("open").addEventListener("click", openTyped);
line.addEventListener("keydown", (event) => event.key === "Enter" && openTyped());
for (const { node } of answers) {
  const button = Object.assign(document.createElement("button"), { textContent: "Dry run" });
  button.setAttribute("aria-label", `Open line ${node.dataset.line} in the dry run`);
  button.addEventListener("click", () => openLine(node.dataset.line));
  node.querySelector("summary").append(button);
}
