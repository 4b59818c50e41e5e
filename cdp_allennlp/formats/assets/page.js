// Rows are flat and in pre-order, since browsers give up on deeply nested elements.
const range = (element) => [Number(element.dataset.from), Number(element.dataset.to)];

function refold(tree) {
  let hiddenUntil = 0;
  for (const row of tree.children) {
    const [from, to] = range(row);
    row.hidden = from < hiddenUntil;
    if (!row.hidden && row.querySelector("[aria-expanded=false]")) hiddenUntil = to;
  }
}

function reveal(pane, element) {
  const top = element.offsetTop - pane.scrollTop;
  if (top < 0 || top > pane.clientHeight - 40) pane.scrollTop = element.offsetTop - pane.clientHeight / 3;
  const left = element.firstElementChild?.offsetLeft - pane.scrollLeft;
  if (left < 0 || left > pane.clientWidth / 2) pane.scrollLeft += left - pane.clientWidth / 4;
}

function light({ target }) {
  const source = target.closest?.("[data-from]");
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  if (!source) return;
  const [from, to] = range(source);
  for (const pane of source.closest("section").querySelectorAll(".text, .tree")) {
    const lit = [...pane.children].filter((element) => {
      const [start, end] = range(element);
      const folded = element.querySelector("[aria-expanded=false]");
      return !element.hidden && (folded ? start < to && from < end : from <= start && end <= to);
    });
    for (const element of lit) element.classList.add("lit");
    if (lit.length && !pane.contains(source)) reveal(pane, lit[0]);
  }
}

document.addEventListener("mouseover", light);
document.addEventListener("focusin", light);
document.addEventListener("click", ({ target }) => {
  const section = target.closest("section");
  if (target.matches("[aria-expanded]")) {
    target.ariaExpanded = target.ariaExpanded === "false";
  } else if (target.matches("[data-open]")) {
    for (const button of section.querySelectorAll("[aria-expanded]")) {
      const depth = Number(button.parentElement.style.getPropertyValue("--depth"));
      button.ariaExpanded = depth < Number(target.dataset.open);
    }
  } else return;
  section.querySelectorAll(".tree").forEach(refold);
});

// Only the page of `cdp serve` has a form.
document.querySelector("form")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { text, parse } = event.target.elements;
  const result = document.getElementById("result");
  parse.disabled = true;
  result.textContent = "Parsing…";
  try {
    const response = await fetch("parse?format=html", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ text: text.value }),
    });
    if (response.ok) result.innerHTML = await response.text(); // escaped by the service
    else result.textContent = (await response.json()).error;
  } catch {
    result.textContent = "The service does not answer. Is it still running?";
  }
  parse.disabled = false;
});
