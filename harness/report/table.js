const PAGE_ROWS = 50;
const slug = (title) => title.toLowerCase().replace(/\W+/g, "-").replace(/-$/, "");

// A table that sorts by any column and shows one page at a time. A column has a title and a
// `value`, and perhaps `show` and a class. With `details`, a row opens on a click, and needs an `id`.
// In the address, `keys` name its sort, its page and its open rows. A row that `isPinned` comes first.
// Returns the function that sets its rows.
function table(place, columns, options) {
  const { empty, details, isPinned = () => false, sortBy = 0, descending = false } = options;
  const keys = { sort: `${place.id}-sort`, page: `${place.id}-page`, open: `${place.id}-open`, ...options.keys };
  let given = [];
  let rows = [];
  let page = 0;

  function order() {
    const [, minus, name] = address.get(keys.sort).match(/^(-?)(.*)$/s);
    const index = columns.findIndex((column) => slug(column.title) === name);
    return index < 0 ? { index: sortBy, descending } : { index, descending: minus === "-" };
  }

  function sort() {
    const { value } = columns[order().index];
    const sign = order().descending ? -1 : 1;
    const others = given.filter((row) => !isPinned(row));
    others.sort((a, b) => (value(a) < value(b) ? -sign : value(a) > value(b) ? sign : 0));
    rows = given.filter(isPinned).concat(others);
  }

  const openIds = () => address.get(keys.open).split(",").filter(Boolean);

  // An address that names a row and no page leads to that row.
  function pageToShow() {
    const [first] = openIds();
    const index = address.get(keys.page) || !first ? -1 : rows.findIndex((row) => String(row.id) === first);
    const wanted = index >= 0 ? Math.floor(index / PAGE_ROWS) : (parseInt(address.get(keys.page), 10) || 1) - 1;
    return Math.max(Math.min(wanted, Math.ceil(rows.length / PAGE_ROWS) - 1), 0);
  }

  // A button that is off stays in the order of the Tab key, so that it can keep the focus.
  function button(label, enabled, action) {
    const node = html("button", { "data-key": label, "aria-disabled": !enabled }, label);
    if (enabled) node.onclick = action;
    return node;
  }

  function heading(column, index) {
    const now = order();
    const state = index !== now.index ? "none" : now.descending ? "descending" : "ascending";
    const descends = index === now.index ? !now.descending : /number/.test(column.class);
    return html("th", { class: column.class ?? "", "aria-sort": state },
      button(column.title, true, () => address.set({
        [keys.sort]: (descends ? "-" : "") + slug(column.title), [keys.page]: openIds().length ? 1 : "" })));
  }

  function lines(row) {
    const node = html("tr", {}, columns.map(({ value, show = String, class: style = "" }) =>
      html("td", { class: style }, show(value(row), row))));
    if (!details) return [node];
    const id = String(row.id);
    const isOpen = openIds().includes(id);
    fill(node, { class: "opens", tabindex: 0, "aria-expanded": isOpen, "data-key": `row ${id}` }, []);
    node.onclick = () => {
      const others = openIds().filter((other) => other !== id);
      const ids = isOpen ? others : [...others, id];
      address.set({ [keys.open]: ids.join(","), [keys.page]: page || others.length ? page + 1 : "" });
    };
    node.onkeydown = (event) => event.key === "Enter" ? node.click() : undefined;
    if (!isOpen) return [node];
    const cell = html("td", { colspan: columns.length }, html("div", { class: "inside" }, details(row)));
    return [node, html("tr", { class: "details" }, cell)];
  }

  function pager(first, end) {
    const turn = (step) => () => address.set({ [keys.page]: page + step + 1 });
    return html("div", { class: "controls" },
      button("Previous", page > 0, turn(-1)),
      button("Next", end < rows.length, turn(1)),
      html("span", { class: "faint" }, `${whole(first + 1)} to ${whole(end)} of ${whole(rows.length)}`));
  }

  function draw() {
    if (!rows.length) return place.replaceChildren(html("p", { class: "faint" }, empty));
    const focused = place.contains(document.activeElement) && document.activeElement.dataset.key;
    const scrolled = place.querySelector(".scroll")?.scrollLeft ?? 0;
    page = pageToShow();
    const first = page * PAGE_ROWS;
    const end = Math.min(first + PAGE_ROWS, rows.length);
    place.replaceChildren(html("div", { class: "scroll" }, html("table", {},
      html("thead", {}, html("tr", {}, columns.map(heading))),
      html("tbody", {}, rows.slice(first, end).flatMap(lines)))));
    if (rows.length > PAGE_ROWS) place.append(pager(first, end));
    place.firstChild.scrollLeft = scrolled;
    [...place.querySelectorAll("[data-key]")].find((node) => node.dataset.key === focused)?.focus();
  }

  address.follow([keys.sort], sort);
  address.follow([keys.sort, keys.page, keys.open], draw);
  return (newRows) => { given = newRows; sort(); draw(); };
}

const textColumn = (title, name, style = "") => ({ title, value: (row) => row[name] ?? "", class: style });
const numberColumn = (title, value, show = whole, style = "") =>
  ({ title, value, show, class: `number ${style}` });
const tag = (text, style = "") => html("span", { class: `tag ${style}` }, text);
