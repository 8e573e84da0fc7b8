"use strict";

for (const element of document.querySelectorAll(".scripted")) element.hidden = false;

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) clearFilter();
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  target.scrollIntoView({ block: "nearest" });
}

async function copy(button) {
  const code = button.previousElementSibling;
  getSelection().selectAllChildren(code);
  await navigator.clipboard.writeText(code.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

const filter = document.getElementById("filter");
const problems = document.getElementById("problems");

function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  for (const suite of document.querySelectorAll("#checks .matrix")) {
    for (const row of suite.querySelectorAll(".row")) {
      const named = row.querySelector(".name").textContent.toLowerCase().includes(wanted);
      row.hidden = !named || (problems.checked && !row.classList.contains("problem"));
    }
    suite.hidden = !suite.querySelector(".row:not([hidden])");
  }
  document.getElementById("no-match").hidden =
    document.querySelector("#checks .matrix:not([hidden])") !== null;
}

function clearFilter() {
  filter.value = "";
  problems.checked = false;
  applyFilter();
}

filter.addEventListener("input", applyFilter);
problems.addEventListener("input", applyFilter);
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link) reveal(link.hash);
  if (event.target.matches(".command button")) copy(event.target);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
