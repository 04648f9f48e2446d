const search = document.querySelector("#search");
const rows = [...document.querySelectorAll("tbody tr")];
const texts = rows.map((row) => row.cells[0].textContent.toLowerCase());
search.hidden = false;
search.addEventListener("input", (event) => {
  const words = event.target.value.toLowerCase().split(/\s+/);
  rows.forEach((row, index) => {
    row.hidden = !words.every((word) => texts[index].includes(word));
  });
  const matching = rows.filter((row) => !row.hidden).length;
  document.querySelector("output").value = `${matching} of ${rows.length} match`;
});
