// Sorts a table of `beltbench report` by the column whose heading was pressed.
"use strict";

/** @param {HTMLTableCellElement} cell @returns {number | string} */
function sortKey(cell) {
    const written = cell.dataset.order ?? cell.textContent;
    const number = Number(written.replaceAll(",", ""));
    return written === "" || Number.isNaN(number) ? written : number;
}

/** Empty cells come last either way.
 * @param {number | string} a @param {number | string} b @param {number} direction */
function compareKeys(a, b, direction) {
    if (a === "" || b === "") {
        return Number(a === "") - Number(b === "");
    }
    const numeric = typeof a === "number" && typeof b === "number";
    return direction * (numeric ? a - b : String(a).localeCompare(String(b), "en", { numeric: true }));
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.children) {
        other.removeAttribute("aria-sort");
    }
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const body = heading.closest("table").tBodies[0];
    const keyed = Array.from(body.rows, (row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
    keyed.sort((a, b) => compareKeys(a.key, b.key, direction));
    for (const { row } of keyed) {
        body.append(row);
    }
}

for (const button of document.querySelectorAll("th button")) {
    const heading = button.closest("th");
    heading.addEventListener("click", () => sortBy(heading));
}
