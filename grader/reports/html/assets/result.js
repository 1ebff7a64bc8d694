// Copy buttons, and the way from a criterion to its quotes.
const quoteBar = document.getElementById("quote-bar");
const nextQuote = document.getElementById("next-quote");
let tour = null;

function leaveQuotes() {
  tour?.button.removeAttribute("aria-current");
  tour?.marks.forEach((mark) => mark.classList.remove("chosen"));
  tour = null;
  quoteBar.hidden = true;
}

function backToCriteria() {
  tour?.button.focus();
  leaveQuotes();
}

function showQuotes(button) {
  if (tour?.button !== button) {
    leaveQuotes();
    const marks = [...button.closest(".result").querySelectorAll(`mark[data-criteria~="${button.dataset.criterion}"]`)];
    if (!marks.length) return;
    // A quote may be cut into many marks. Those of one paragraph or table make one stop.
    const block = (mark) => mark?.closest(".turn > *");
    tour = { button, marks, stops: marks.filter((mark, index) => block(mark) !== block(marks[index - 1])), at: -1 };
    marks.forEach((mark) => mark.classList.add("chosen"));
    button.setAttribute("aria-current", "true");
  }
  tour.at = (tour.at + 1) % tour.stops.length;
  const mark = tour.stops[tour.at];
  mark.tabIndex = -1;
  mark.focus({ preventScroll: true });
  scrollToQuote(mark);
  quoteBar.hidden = false;
  nextQuote.hidden = tour.stops.length === 1;
  quoteBar.firstElementChild.textContent = `${button.textContent}: quote ${tour.at + 1} of ${tour.stops.length}`;
}

// Beside the criteria the transcript scrolls on its own, so that the chosen criterion stays where it is.
function scrollToQuote(mark) {
  const pane = mark.closest(".turns");
  pane.scrollTop += mark.getBoundingClientRect().top - pane.getBoundingClientRect().top - pane.clientHeight / 4;
  const { top, bottom } = mark.getBoundingClientRect();
  mark.scrollIntoView({ block: top < 0 || bottom > innerHeight ? "center" : "nearest" });
}

async function copy(button) {
  const quote = button.previousElementSibling;
  let copied = true;
  try {
    await navigator.clipboard.writeText(quote.textContent);
  } catch {
    // A page served over plain HTTP, as on a classroom's network, has no navigator.clipboard.
    getSelection().selectAllChildren(quote);
    copied = document.execCommand("copy");
  }
  button.dataset.label ??= button.textContent;
  button.textContent = copied ? "✓ Copied" : "Selected: press Ctrl+C";
  setTimeout(() => (button.textContent = button.dataset.label), 2500);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-criterion]")) showQuotes(target);
  if (target.matches(".copy")) copy(target);
});
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") backToCriteria();
  if (key === "Enter" && tour?.stops.includes(target)) showQuotes(tour.button);
});
nextQuote.addEventListener("click", () => showQuotes(tour.button));
document.getElementById("leave-quotes").addEventListener("click", backToCriteria);
