const table = document.querySelector("table");
const search = document.querySelector("#search input");
const trouble = document.querySelector("#trouble");
const heads = [...table.tHead.rows[0].cells];
const clients = heads.slice(1).map((head) => head.textContent.toLowerCase());
const rows = [...table.tBodies[0].rows].map((element) => ({
  element,
  name: element.querySelector("b").textContent.toLowerCase(),
  text: element.cells[0].textContent.toLowerCase(),
  buttons: [...element.cells].map((cell) => cell.firstElementChild),
}));
const names = new Set(rows.map((row) => row.name));
const suggested = new Set([...document.querySelector("#words").options].map((o) => o.value));
const columnStyle = document.head.appendChild(document.createElement("style"));
// The columns that the filter leaves, by number. The names are in column 0.
let columns = [];
// The table's one stop for the Tab key.
let stop = null;

const namesClient = (word, client) => word === client || word === client.split("@")[0];
const isClient = (word) => clients.some((client) => namesClient(word, client));
const hasFinding = (button) => button.matches(".fail, .warn, .known");

// A client's name chooses its column. A code or a skill's whole name must match exactly,
// and any other word may be a part of a name or a path.
function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = words.filter(isClient);
  const isShown = (client) => !chosen.length || chosen.some((word) => namesClient(word, client));
  columns = [0, ...clients.flatMap((client, index) => (isShown(client) ? [index + 1] : []))];
  let shown = 0;
  for (const row of rows) {
    const looked = chosen.length ? columns.slice(1) : columns;
    const buttons = looked.map((column) => row.buttons[column]).filter(Boolean);
    const matches = (word) => {
      if (word === row.name) return true;
      if (isClient(word)) return buttons.length > 0;
      if (suggested.has(word)) return buttons.some((b) => b.dataset.codes.split(" ").includes(word));
      return !names.has(word) && row.text.includes(word);
    };
    row.element.hidden = !words.every(matches) || (trouble.checked && !buttons.some(hasFinding));
    shown += !row.element.hidden;
  }
  const others = heads.flatMap((_, column) => (columns.includes(column) ? [] : [column + 1]));
  const rules = others.map((number) => `tr > :nth-child(${number}) { display: none; }`).join("");
  if (columnStyle.textContent !== rules) columnStyle.textContent = rules;
  table.style.setProperty("--clients", columns.length - 1);
  const total = `${rows.length.toLocaleString("en")} skill${rows.length === 1 ? "" : "s"}`;
  document.querySelector("output").value = `${shown.toLocaleString("en")} of ${total}`;
  setStop(rows.find((row) => !row.element.hidden)?.buttons[0]);
}

// The filter is kept in the history, so that Back and Reload bring its words and its effect.
function filterAndRemember() {
  filter();
  history.replaceState({ words: search.value, trouble: trouble.checked }, "");
}

function setStop(button) {
  if (stop) stop.tabIndex = -1;
  stop = button;
  if (stop) stop.tabIndex = 0;
}

function moveFocus(event) {
  const row = rows[event.target.closest("tr").sectionRowIndex];
  const column = event.target.parentElement.cellIndex;
  const across = columns.map((number) => row.buttons[number]).filter(Boolean);
  const visible = rows.filter((other) => !other.element.hidden);
  const down = visible.map((other) => other.buttons[column]).filter(Boolean);
  const moves = {
    ArrowLeft: [across, -1], ArrowRight: [across, 1], Home: [across, -Infinity], End: [across, Infinity],
    ArrowUp: [down, -1], ArrowDown: [down, 1], PageUp: [down, -10], PageDown: [down, 10],
  };
  if (!(event.key in moves) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const [line, steps] = moves[event.key];
  const next = line[Math.max(0, Math.min(line.length - 1, line.indexOf(event.target) + steps))];
  next.focus({ preventScroll: true });
  next.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// Cells that read alike share a panel, so it gets its title as it opens.
function namePanel(event) {
  const button = event.target.closest("button");
  if (!button) return;
  // Not every browser focuses a button that is clicked, and the panel gives the focus back.
  button.focus({ preventScroll: true });
  const column = button.parentElement.cellIndex;
  if (column === 0) return;
  const skill = button.closest("tr").querySelector("b").textContent;
  const title = button.popoverTargetElement.querySelector("h3");
  title.textContent = `${skill} for ${heads[column].textContent}`;
}

// A card's link to a skill must work while the filter hides that skill.
function showLinkedRow(event) {
  const link = event.target.closest("a.chip");
  if (!link) return;
  const row = document.querySelector(link.hash);
  if (row.hidden) {
    [search.value, trouble.checked] = ["", false];
    filterAndRemember();
  }
  setTimeout(() => row.querySelector("button").focus({ preventScroll: true }));
}

// Firefox would make the box that scrolls a stop too.
for (const element of document.querySelectorAll(".scroll, table button")) element.tabIndex = -1;
for (const id of ["search", "keys"]) document.getElementById(id).hidden = false;
document.querySelector("#skills").classList.add("scripted");
document.querySelector(".filter").addEventListener("input", filterAndRemember);
document.addEventListener("click", showLinkedRow);
table.addEventListener("click", namePanel);
table.addEventListener("keydown", moveFocus);
table.addEventListener("focusin", (event) => setStop(event.target));
addEventListener("hashchange", filterAndRemember);
addEventListener("pageshow", filter);
[search.value, trouble.checked] = [history.state?.words ?? "", history.state?.trouble ?? false];
filter();
