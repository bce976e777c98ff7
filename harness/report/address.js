// The page's state lives in its address, after the #. Controls change the address, and the page is
// drawn from it, so a link, a reload, Back and Forward all show the same.
const address = {
  listeners: [],
  values: new URLSearchParams(location.hash.slice(1)),
  get(name) { return this.values.get(name) ?? ""; },
  // An empty value removes its name. Typing `replaces`, so that Back does not undo each letter.
  set(changes, replaces = false) {
    const next = new URLSearchParams(this.values);
    for (const [name, value] of Object.entries(changes))
      if (value === "") next.delete(name);
      else next.set(name, value);
    history[replaces ? "replaceState" : "pushState"](null, "", `#${next}`);
    this.read();
  },
  read() {
    this.values = new URLSearchParams(location.hash.slice(1));
    for (const listener of this.listeners) listener();
  },
  // Calls `action` now, and whenever one of these values has changed.
  follow(names, action) {
    let last;
    const listener = () => {
      const now = JSON.stringify(names.map((name) => this.get(name)));
      if (now === last) return;
      last = now;
      action();
    };
    this.listeners.push(listener);
    listener();
  },
};
addEventListener("popstate", () => address.read());
