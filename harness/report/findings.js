// The places in these arrays are those that page.c gives.
const findings = data.findings.map(([id, status, target, kind, pass, rewrite, signature, hits, ops, ours,
  triage, fingerprint, runs, failedRuns, cutShort, firstCampaign], index) =>
  ({ id, status, target, kind, pass, rewrite, signature, hits, ops, ours, triage, fingerprint, runs,
    failedRuns, cutShort, firstCampaign, index, isNew: latestRun.has(firstCampaign) }));

const chunkText = (number) => byId(`details-${number}`)?.textContent;

function namedDetails([detail, input, expected, actual, note, originalOps, reproduced, firstSeen, offset,
  source, diff, command, reproducer, suffix]) {
  return { detail, input, expected, actual, note, originalOps, reproduced, firstSeen, offset, source, diff,
    command, reproducer, suffix };
}

function loadDetails({ index }) {
  const chunk = chunkText(Math.floor(index / data.chunk));
  return chunk && namedDetails(JSON.parse(chunk)[index % data.chunk]);
}

// Returns a test of findings, which is quick if they come in order: a chunk is parsed once at most,
// and only if its JSON has the word.
function detailsHaving(word) {
  const literal = (text) => new RegExp(text.replace(/[^\w\s]/g, "\\$&"), "i");
  const inText = literal(word);
  const inJson = literal(JSON.stringify(word).slice(1, -1).replaceAll("<", "\\u003c"));
  let number, rows;
  return ({ index }) => {
    if (number !== Math.floor(index / data.chunk)) {
      number = Math.floor(index / data.chunk);
      const chunk = chunkText(number) ?? "";
      rows = inJson.test(chunk) ? JSON.parse(chunk) : null;
    }
    if (!rows) return false;
    const d = namedDetails(rows[index % data.chunk]);
    return [d.detail, d.input, d.expected, d.actual, d.note, d.source, d.diff].some((text) => inText.test(text ?? ""));
  };
}

function wordTest(word) {
  if (/^#\d+$/.test(word)) return (f) => `#${f.id}` === word;
  const inDetails = detailsHaving(word);
  const rowText = (f) => f.rowText ??=
    [f.id, f.status, f.target, f.kind, f.pass, f.rewrite, f.signature, f.fingerprint].join(" ").toLowerCase();
  return (f) => rowText(f).includes(word) || inDetails(f);
}

// Where the browser keeps the clipboard from the page, the text is left selected instead.
function copyButton(block) {
  const node = html("button", { "aria-live": "polite" }, "Copy");
  node.onclick = async () => {
    try {
      await navigator.clipboard.writeText(block.textContent);
      node.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(block);
      node.textContent = "Selected; copy it with the keyboard";
    }
    setTimeout(() => { node.textContent = "Copy"; }, 3000);
  };
  return node;
}

// With `file`, it can be copied, and saved under that name.
function part(title, content, file) {
  if (!content) return null;
  const block = html("pre", {}, content);
  const href = file && `data:text/plain;charset=utf-8,${encodeURIComponent(block.textContent)}`;
  const tools = file ? [copyButton(block), html("a", { href, download: file, title: file }, "Save")] : [];
  return html("div", {}, html("div", { class: "title" }, html("h3", {}, title), tools), block);
}

const diffLines = (diff) => diff && diff.trimEnd().split("\n").flatMap((text) =>
  [html({ "+": "ins", "-": "del" }[text[0]] ?? "span", {}, text), "\n"]);

// The offset counts bytes.
function markedAt(text, offset) {
  const same = new TextDecoder().decode(new TextEncoder().encode(text).subarray(0, offset));
  const [, word, rest] = text.slice(same.length).match(/^([\w.+-]+|.?)(.*)$/s);
  return [same, html("mark", {}, word), rest];
}

function findingDetails(finding) {
  const d = loadDetails(finding);
  if (!d) return html("p", {}, `The page has no room for it. See: passfuzz show ${finding.id}`);
  const differs = d.expected && d.actual && d.expected !== d.actual;
  const outcome = (text) => (differs ? markedAt(text, d.offset) : text);
  const name = `finding-${finding.id}`;
  const lacksReproducer = !d.reproducer && !finding.ours && finding.target !== "builtin";
  return [
    html("p", { class: "faint" },
      html("a", { href: `#finding=${finding.id}` }, `Finding ${finding.id}`),
      `, on ${finding.target}. First seen ${d.firstSeen} UTC. Fingerprint ${finding.fingerprint}.`,
      finding.ours ? " This is a fault of passfuzz itself, not of the compiler under test." : "",
      finding.runs ? ` It is flaky: it failed in ${finding.failedRuns} of ${finding.runs} runs.` : "",
      d.reproduced === 0 ? " It did not fail again when it was to be reduced." : "",
      lacksReproducer ? ` For a stand-alone file, run: passfuzz show ${finding.id} --export` : ""),
    part("What failed", d.detail),
    html("div", { class: "pair" },
      part(`Case (${finding.ops} op${finding.ops === 1 ? "" : "s"}, from ${d.originalOps})`, d.source, `${name}.pir`),
      part(`Before (-) and after (+) ${finding.pass}`, diffLines(d.diff))),
    part("Input", d.input),
    html("div", { class: "pair" }, part("Expected", outcome(d.expected)), part("Actual", outcome(d.actual))),
    part("Note", d.note),
    part("Stand-alone reproducer", d.reproducer, name + d.suffix),
    part("Reproduce", d.command, `${name}.sh`),
  ];
}

// A finding that has come back is open too.
const STATUSES = {
  open: (f) => f.status !== "fixed",
  new: (f) => f.isNew && f.status !== "fixed",
  regressed: (f) => f.status === "regressed",
  flaky: (f) => f.runs > 0 && f.status !== "fixed",
  fixed: (f) => f.status === "fixed",
};
const FILTERS = ["status", "kind", "pass", "target"];
const valuesOf = (name) => [...new Set(findings.map((f) => f[name]))].sort();

// A count of findings that leads to their list.
function countLink(count, filters) {
  return count ? html("a", { href: `#${new URLSearchParams(filters)}` }, whole(count)) : "0";
}

function showOverview() {
  const open = findings.filter(STATUSES.open);
  if (!open.length) return;
  const kinds = [...new Set(open.map((f) => f.kind))].sort();
  const countColumn = (title, test, filters) => numberColumn(title, (row) => row.open.filter(test).length,
    (count, { target }) => countLink(count, { target, ...filters }));
  table(byId("overview"), [
    textColumn("Target", "target"),
    ...["open", "new", "regressed"].map((status) =>
      countColumn(status[0].toUpperCase() + status.slice(1), STATUSES[status], { status })),
    ...kinds.map((kind) => countColumn(kind, (f) => f.kind === kind, { status: "open", kind })),
  ], {})(valuesOf("target").map((target) => ({ target, open: open.filter((f) => f.target === target) })));
}

function showFindings() {
  const setRows = table(byId("findings"), [
    numberColumn("Id", (f) => f.id, String),
    { ...textColumn("Status", "status"), show: (status) => html("span", { class: status }, status) },
    textColumn("Target", "target", "minor"),
    textColumn("Kind", "kind"),
    textColumn("Pass", "pass"),
    textColumn("Rewrite", "rewrite", "minor"),
    { ...textColumn("Signature", "signature", "wide"), show: (signature, f) => [
      STATUSES.new(f) ? tag("new", "fresh") : null,
      f.ours ? tag("fault of passfuzz") : null,
      f.runs ? tag(`flaky ${percent(f.failedRuns / f.runs)}`) : null,
      f.triage === "reduced" ? null : tag("not reduced"),
      f.cutShort ? tag("reduction cut short") : null,
      html("span", {}, signature)] },
    numberColumn("Hits", (f) => f.hits, whole, "minor"),
    numberColumn("Ops", (f) => f.ops, whole, "minor"),
  ], {
    empty: findings.length ? "No finding matches." : "No findings.",
    details: findingDetails,
    keys: { sort: "sort", page: "page", open: "finding" },
    isPinned: (f) => String(f.id) === address.get("search").trim(),
  });

  const fromStart = () => ({ page: address.get("finding") ? 1 : "" });
  for (const name of FILTERS) {
    const values = name === "status" ? Object.keys(STATUSES) : valuesOf(name).slice(0, 1000);
    byId(name).append(...values.map((value) => html("option", { value }, value)));
    byId(name).onchange = () => address.set({ [name]: byId(name).value, ...fromStart() });
  }
  let isTyping = false;
  byId("search").onblur = () => { isTyping = false; };
  addEventListener("popstate", byId("search").onblur);
  byId("search").oninput = () => {
    address.set({ search: byId("search").value, ...fromStart() }, isTyping);
    isTyping = true;
  };
  address.follow([...FILTERS, "search"], () => {
    for (const name of [...FILTERS, "search"]) showValue(byId(name), address.get(name));
    const tests = FILTERS.filter((name) => address.get(name)).map((name) => {
      const value = address.get(name);
      return name === "status" && Object.hasOwn(STATUSES, value) ? STATUSES[value] : (f) => f[name] === value;
    });
    tests.push(...address.get("search").toLowerCase().split(/\s+/).filter(Boolean).map(wordTest));
    setRows(findings.filter((f) => tests.every((test) => test(f))));
  });
  if (!findings.length) byId("filters").hidden = true;
}
