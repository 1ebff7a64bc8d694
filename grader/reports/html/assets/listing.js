// Search and filter the list, and build a result only when it is opened.
const entries = [...document.querySelectorAll(".entry")];
const search = document.getElementById("search");
const filter = document.getElementById("filter");
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function narrow() {
  const words = folded(search.value).split(/\s+/);
  for (const entry of entries) {
    const who = folded(entry.querySelector(".who").textContent);
    const tagged = !filter.value || entry.dataset.tags.split(" ").includes(filter.value);
    entry.hidden = !tagged || !words.every((word) => who.includes(word));
  }
  const shown = entries.filter((entry) => !entry.hidden).length;
  document.getElementById("shown").textContent = shown < entries.length ? `${shown} of ${entries.length} shown` : "";
}

function showOnly(tag) {
  search.value = "";
  filter.value = tag;
  narrow();
}

function build(entry) {
  const stored = entry.querySelector("noscript");
  if (stored) stored.outerHTML = stored.textContent;
}

function reveal(hash) {
  const entry = entries.find(({ id }) => `#${id}` === hash);
  if (!entry) return;
  if (entry.hidden) showOnly("");
  build(entry);
  entry.open = true;
  entry.scrollIntoView();
}

for (const entry of entries) {
  entry.addEventListener("toggle", () => (entry.open ? build(entry) : leaveQuotes()));
}
search.addEventListener("input", narrow);
filter.addEventListener("change", narrow);
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a");
  if (link?.dataset.filter) showOnly(link.dataset.filter);
  else if (link) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
