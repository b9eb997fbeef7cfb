"use strict";

const [kind, group, search, count] = ["kind", "group", "search", "count"].map((id) => document.getElementById(id));
const answers = [...document.querySelectorAll("#list > details")].map((node) => ({
  node,
  kinds: node.dataset.kinds.split(" "),
  text: node.textContent.toLowerCase(),
}));

function filter() {
  const words = search.value.trim().toLowerCase();
  let shown = 0;
  for (const { node, kinds, text } of answers) {
    const matches =
      (!kind.value || kinds.includes(kind.value)) &&
      (!group?.value || node.dataset.group === group.value) &&
      text.includes(words);
    node.hidden = !matches;
    shown += matches;
  }
  count.textContent = `${shown} of ${answers.length} shown`;
}

for (const link of document.querySelectorAll("a[data-show]")) {
  link.addEventListener("click", () => {
    kind.value = link.dataset.show;
    search.value = "";
    if (group) group.value = "";
    filter();
  });
}
const filters = document.getElementById("filters");
filters.addEventListener("input", filter);
filters.hidden = false;
filter();
