// What the latest campaign that measured coverage has reached.
function showCoverage() {
  const { coverage } = data;
  if (!coverage) return;
  const hasNames = coverage.passes.total > 0;
  const shares = ["patterns", "folders", "passes"]
    .map((kind) => `${whole(coverage[kind].entered)} of ${whole(coverage[kind].total)} ${kind}`);
  byId("reached").parentNode.hidden = false;
  byId("reached").textContent =
    `Campaign ${data.measured} entered ${whole(coverage.blocks)} blocks in ${whole(coverage.functions)} functions` +
    (hasNames ? `, with ${shares.join(", ")}.` : ". The compiler has no symbol table, so its patterns have no names.");
  if (!hasNames) return;
  const reaches = [["Fired", "fired"], ["Unknown", "unknown"], ["Only tried", "tried"], ["Never tried", "never_tried"]];
  table(byId("patterns"), [
    textColumn("Patterns of", "pass"),
    ...reaches.map(([title, key]) => numberColumn(title, (p) => p[key].length)),
  ], {
    empty: "It has no patterns.",
    sortBy: 1,
    descending: true,
    details: (p) => reaches.filter(([, key]) => p[key].length).map(([title, key]) => part(title, p[key].join("\n"))),
  })(coverage.by_pass.map((p, id) => ({ ...p, id: id + 1, pass: p.pass ?? "(no pass that ran)" })));
}
