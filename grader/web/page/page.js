// Take a paste, a file or an example, send it to be graded, and show the answer.
const [form, chat, chooser, problem, status, result] = ["submission", "chat", "file", "problem", "status", "result"].map(
  (id) => document.getElementById(id),
);
// Browsers write every computed style into a copy, which can make it megabytes long.
const STYLES_THAT_ARE_READ = /^(display|height|margin-right|opacity|top|vertical-align|white-space)\s*:/;
const mostBytes = Number(form.dataset.mostBytes);
let handedIn = null; // A file, or a paste's HTML. It stands for the text area until that is edited.
let latest = new AbortController();

async function check(otherParams = null) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  leaveQuotes();
  problem.textContent = "";
  status.textContent = "Checking…";
  result.ariaBusy = "true";
  const answer = await grade(otherParams, signal).catch(() => ({
    error: "The server did not answer. Your work is still here: press Check to try again.",
  }));
  if (signal.aborted) return;
  result.ariaBusy = "false";
  result.innerHTML = answer.html ?? "";
  problem.textContent = answer.error ?? "";
  const caveat = otherParams ? ", against its own scores and not those that this page sets" : "";
  status.textContent = answer.error ? "" : `Result for ${describeSource()}${caveat}:`;
  (answer.error ? chat : result).focus({ preventScroll: !answer.error });
  if (!answer.error) result.scrollIntoView();
}

async function grade(otherParams, signal) {
  const source = handedIn ?? chat.value;
  const body = new FormData();
  body.set(source instanceof File ? "file" : "text", source);
  if (!handedIn && !source.trim()) return { error: "Paste the chat or choose a file first." };
  if (new Blob([source]).size > mostBytes) return { error: form.dataset.tooLarge };
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ ...otherParams, format: "html" })) query.set(name, value);
  const response = await fetch(`api/grade?${query}`, { method: "POST", body, signal });
  return response.ok ? { html: await response.text() } : { error: (await response.json()).detail };
}

function describeSource() {
  if (handedIn instanceof File) return handedIn.name;
  return handedIn ? "your paste, with its formulas and tables kept" : "the text above";
}

function handIn(text, source = null) {
  chat.value = text;
  handedIn = source;
  check();
}

// Copied as plain text, rendered math comes out doubled or flattened, and a table may lose its columns.
function htmlThatKeepsMath(clipboard) {
  const copied = new DOMParser().parseFromString(clipboard.getData("text/html"), "text/html");
  const textIsLatex = /\\(frac|sum|approx)|\$\$/.test(clipboard.getData("text/plain"));
  if (!copied.querySelector(textIsLatex ? ".katex" : ".katex, math, sup, table")) return null;
  for (const element of copied.querySelectorAll("[style]")) {
    const rules = element.getAttribute("style").split(/;\s*/);
    element.setAttribute("style", rules.filter((rule) => STYLES_THAT_ARE_READ.test(rule)).join(";"));
  }
  const html = `<!doctype html>${copied.documentElement.outerHTML}`;
  return new Blob([html]).size < mostBytes ? html : null;
}

chat.addEventListener("paste", (event) => {
  const clipboard = event.clipboardData;
  const text = clipboard.getData("text/plain");
  const replacesAll = chat.selectionEnd - chat.selectionStart === chat.value.length;
  if (!text && clipboard.files.length) handIn("", clipboard.files[0]);
  else if (replacesAll) handIn(text, htmlThatKeepsMath(clipboard));
  else return void setTimeout(check);
  event.preventDefault();
});
chat.addEventListener("input", () => (handedIn = null));
chat.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) check();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  check();
});

document.getElementById("choose").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  if (chooser.files.length) handIn("", chooser.files[0]);
  chooser.value = ""; // So that the same file can be chosen again.
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop") return;
    if (event.dataTransfer.files.length === 1) handIn("", event.dataTransfer.files[0]);
    else problem.textContent = "Drop one file at a time.";
  });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches("[data-example]")) handIn(target.dataset.example);
  if (target.matches("[data-params]")) check(JSON.parse(target.dataset.params));
  if (target.matches(".again")) {
    event.preventDefault();
    chat.focus();
    chat.select();
  }
});
