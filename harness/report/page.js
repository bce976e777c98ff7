
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
const ratio = (part, all) => (all ? part / all : 0);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const rate = (value) => (value < 100 ? value.toFixed(1) : whole(value));
const PAGE_ROWS = 50;

// A table that sorts by any column and shows one page at a time. A column has a title and a
// `value`, and perhaps `show` and a class. With `details`, a row opens on a click.
// Returns the function that sets its rows.
function table(place, columns, { empty, details, sortBy = 0, descending = false }) {
  let rows = [];
  let page = 0;

  function sort() {
    const { value } = columns[sortBy];
    const sign = descending ? -1 : 1;
    rows.sort((a, b) => (value(a) < value(b) ? -sign : value(a) > value(b) ? sign : 0));
    page = 0;
    draw();
  }

  function button(label, enabled, action) {
    const node = html("button", enabled ? {} : { disabled: "" }, label);
    node.onclick = () => {
      action();
      [...place.querySelectorAll("button")].find((b) => b.textContent === label).focus();
    };
    return node;
  }

  function heading(column, index) {
    const order = index !== sortBy ? "none" : descending ? "descending" : "ascending";
    return html("th", { class: column.class ?? "", "aria-sort": order },
      button(column.title, true, () => {
        descending = index === sortBy ? !descending : column.class === "number";
        sortBy = index;
        sort();
      }));
  }

  function line(row) {
    const node = html("tr", {}, columns.map(({ value, show = String, class: style = "" }) =>
      html("td", { class: style }, show(value(row), row))));
    if (!details) return node;
    fill(node, { class: "opens", tabindex: 0, "aria-expanded": false }, []);
    node.onclick = () => {
      const opens = node.getAttribute("aria-expanded") === "false";
      node.setAttribute("aria-expanded", opens);
      if (!opens) return node.nextSibling.remove();
      const cell = html("td", { colspan: columns.length }, details(row));
      node.after(html("tr", { class: "details" }, cell));
    };
    node.onkeydown = (event) => event.key === "Enter" ? node.click() : undefined;
    return node;
  }

  function pager(first, end) {
    const turn = (step) => () => { page += step; draw(); };
    return html("div", { class: "controls" },
      button("Previous", page > 0, turn(-1)),
      button("Next", end < rows.length, turn(1)),
      html("span", { class: "faint" }, `${whole(first + 1)} to ${whole(end)} of ${whole(rows.length)}`));
  }

  function draw() {
    if (!rows.length) return place.replaceChildren(html("p", { class: "faint" }, empty));
    const first = page * PAGE_ROWS;
    const end = Math.min(first + PAGE_ROWS, rows.length);
    place.replaceChildren(html("div", { class: "scroll" }, html("table", {},
      html("thead", {}, html("tr", {}, columns.map(heading))),
      html("tbody", {}, rows.slice(first, end).map(line)))));
    if (rows.length > PAGE_ROWS) place.append(pager(first, end));
  }

  return (newRows) => { rows = [...newRows]; sort(); };
}

const textColumn = (title, name) => ({ title, value: (row) => row[name] ?? "" });
const numberColumn = (title, value, show = whole) =>
  ({ title, value, show: (number) => show(number), class: "number" });
const tag = (text, style = "") => html("span", { class: `tag ${style}` }, text);

// The places in these arrays are those that page.c gives.
const findings = data.findings.map(
  ([id, status, target, kind, pass, rewrite, signature, hits, ops, ours, triage, fingerprint], index) =>
    ({ id, status, target, kind, pass, rewrite, signature, hits, ops, ours, triage, fingerprint, index }));

function loadDetails({ index }) {
  const chunk = byId(`details-${Math.floor(index / data.chunk)}`);
  if (!chunk) return null;
  const [detail, input, expected, actual, note, originalOps, reproduced, firstSeen, offset, source,
    diff, command] = JSON.parse(chunk.textContent)[index % data.chunk];
  return { detail, input, expected, actual, note, originalOps, reproduced, firstSeen, offset, source,
    diff, command };
}

const part = (title, content, style = "") =>
  content ? html("div", {}, html("h3", {}, title), html("pre", { class: style }, content)) : null;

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
  return [
    html("p", { class: "faint" },
      `First seen ${d.firstSeen} UTC. Fingerprint ${finding.fingerprint}.`,
      finding.ours ? " This is a fault of passfuzz itself, not of the compiler under test." : "",
      d.reproduced === 0 ? " It did not fail again when it was to be reduced." : ""),
    part("What failed", d.detail),
    html("div", { class: "pair" },
      part(`Case (${finding.ops} op${finding.ops === 1 ? "" : "s"}, from ${d.originalOps})`, d.source),
      part("Before (-) and after (+)", diffLines(d.diff))),
    part("Input", d.input, "wraps"),
    html("div", { class: "pair" },
      part("Expected", outcome(d.expected), "wraps"), part("Actual", outcome(d.actual), "wraps")),
    part("Note", d.note, "wraps"),
    part("Reproduce", d.command, "wraps"),
  ];
}

function showFindings() {
  const setRows = table(byId("findings"), [
    numberColumn("Id", (f) => f.id, String),
    { ...textColumn("Status", "status"), show: (status) => html("span", { class: status }, status) },
    textColumn("Target", "target"),
    textColumn("Kind", "kind"),
    textColumn("Pass", "pass"),
    textColumn("Rewrite", "rewrite"),
    { ...textColumn("Signature", "signature"), class: "wide", show: (signature, f) => [
      f.ours ? tag("fault of passfuzz") : null,
      f.triage === "reduced" ? null : tag("not reduced"),
      signature] },
    numberColumn("Hits", (f) => f.hits),
    numberColumn("Ops", (f) => f.ops),
  ], { empty: findings.length ? "No finding matches." : "No findings.", details: findingDetails });

  const filters = ["status", "kind", "pass", "target"];
  for (const name of filters)
    for (const value of [...new Set(findings.map((f) => f[name]))].sort().slice(0, 1000))
      byId(name).append(html("option", { value }, value));
  const searchText = (f) => f.searchText ??=
    [f.id, f.status, f.target, f.kind, f.pass, f.rewrite, f.signature, f.fingerprint]
      .join(" ").toLowerCase();
  function filter() {
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = filters.map((name) => [name, byId(name).value]).filter(([, value]) => value);
    setRows(findings.filter((f) => chosen.every(([name, value]) => f[name] === value) &&
      words.every((word) => searchText(f).includes(word))));
  }
  byId("filters").oninput = filter;
  if (!findings.length) byId("filters").style.display = "none";
  filter();
}

const campaignById = new Map(data.campaigns.map((campaign) => [campaign.id, campaign]));

// Adds up the rows of the chosen campaign, or of all, that agree in their target and in `keys`.
function totals(rows, keys, columns) {
  const scope = Number(byId("scope").value);
  const groups = new Map();
  for (const row of rows) {
    if (scope && row.campaign !== scope) continue;
    const target = campaignById.get(row.campaign)?.target;
    const key = JSON.stringify([target, ...keys.map((name) => row[name])]);
    const group = groups.get(key);
    if (group) for (const name of columns) group[name] += row[name];
    else groups.set(key, { ...row, target });
  }
  return [...groups.values()];
}

function showCounts() {
  const rewrites = totals(data.rewrites, ["pass", "rewrite"], ["count"]);
  const passes = totals(data.passes, ["pass"], ["runs", "changes"]).map((pass) => ({
    ...pass,
    rewrites: rewrites.filter((r) => r.target === pass.target && r.pass === pass.pass)
      .sort((a, b) => b.count - a.count),
  })).sort((a, b) => a.pass.localeCompare(b.pass));
  table(byId("passes"), [
    textColumn("Target", "target"),
    textColumn("Pass", "pass"),
    numberColumn("Runs", (p) => p.runs),
    numberColumn("Changes", (p) => p.changes),
    numberColumn("Changed", (p) => ratio(p.changes, p.runs), percent),
    { title: "Rewrites fired", class: "wide", value: (p) => sum(p.rewrites, "count"),
      show: (_, p) => p.rewrites.map((r) => tag(`${r.rewrite} ${whole(r.count)}`, r.count ? "" : "never")) },
  ], { empty: "No pass has run." })(passes);

  const campaigns = data.campaigns.map((c) => ({ campaign: c.id, inputs: c.inputs }));
  const inputs = new Map(totals(campaigns, [], ["inputs"]).map((c) => [c.target, c.inputs]));
  table(byId("unjudged"), [
    textColumn("Target", "target"),
    textColumn("Reason", "reason"),
    numberColumn("Inputs", (u) => u.count),
    numberColumn("Of all", (u) => ratio(u.count, inputs.get(u.target)), percent),
  ], { empty: "None.", sortBy: 2, descending: true })(totals(data.unjudged, ["reason"], ["count"]));

  if (!data.events.length) return;
  const place = html("div", {});
  byId("events").replaceChildren(html("h2", {}, "Also counted"), place);
  table(place, [
    textColumn("Target", "target"),
    textColumn("Event", "event"),
    numberColumn("Programs", (e) => e.count),
  ], { empty: "Nothing." })(totals(data.events, ["event"], ["count"]));
}

function showTimeline() {
  const fuzzed = data.campaigns.filter((c) => c.programs);
  const id = Number(byId("scope").value) || fuzzed.at(-1)?.id;
  const samples = data.samples.filter((sample) => sample.campaign === id);
  byId("timeline-of").textContent = id ? `in campaign ${id}` : "";
  if (!samples.length)
    return byId("timeline").replaceChildren(html("p", { class: "faint" }, "Nothing was measured."));
  // The last sample may follow the one before it too closely to give a rate.
  const rates = [];
  let last = { seconds: 0, cpu_seconds: 0, programs: 0 };
  for (const now of samples) {
    if (rates.length && now.seconds - last.seconds < 0.5) continue;
    rates.push([now.seconds, ratio(now.programs - last.programs, now.cpu_seconds - last.cpu_seconds)]);
    last = now;
  }
  byId("timeline").replaceChildren(
    lineChart("Programs per CPU-second", rates),
    lineChart("Findings", [[0, 0], ...samples.map((s) => [s.seconds, s.findings])]),
    lineChart("Largest worker, MiB", samples.map((s) => [s.seconds, s.worker_bytes / 2 ** 20])));
}

function showCampaigns() {
  const discoveries = new Map(data.discoveries.map((row) => [row.campaign, row.count]));
  const newIn = (c) => discoveries.get(c.id) ?? 0;
  const rateOf = (c) => ratio(c.programs, c.cpu_seconds);
  const latest = data.campaigns.slice(-200);
  const bars = (title, value) => barChart(title, latest.map((c) => [c.id, value(c)]));
  if (latest.length)
    byId("history").append(bars("Programs per CPU-second", rateOf),
      bars("Findings hit", (c) => c.findings), bars("New findings", newIn));
  const started = (c) => new Date(c.started * 1000).toISOString().slice(0, 19).replace("T", " ");
  table(byId("campaigns"), [
    numberColumn("Id", (c) => c.id, String),
    { title: "Started (UTC)", value: started },
    textColumn("Engine", "engine"),
    textColumn("Target", "target"),
    textColumn("Commit", "git_commit"),
    textColumn("Seed", "seed"),
    textColumn("Shard", "shard"),
    numberColumn("Seconds", (c) => c.seconds, rate),
    numberColumn("Programs", (c) => c.programs),
    numberColumn("Per CPU-s", rateOf, rate),
    numberColumn("Findings", (c) => c.findings),
    numberColumn("New", newIn),
  ], {
    empty: "No campaigns.",
    sortBy: 1,
    descending: true,
    details: (c) => [
      part("Arguments", c.command, "wraps"),
      part("Versions", `passfuzz ${c.version}; ${c.target} ${c.target_version ?? ""}`, "wraps"),
    ],
  })(data.campaigns);
  for (const c of data.campaigns)
    byId("scope").append(html("option", { value: c.id }, `campaign ${c.id}: ${c.target}, ${started(c)}`));
}

function showTotals() {
  const { campaigns } = data;
  const count = (status) => whole(findings.filter((f) => f.status === status).length);
  byId("database").textContent = data.database;
  byId("totals").append(...[
    ["Open", count("open")],
    ["Regressed", count("regressed")],
    ["Fixed", count("fixed")],
    ["Campaigns", whole(campaigns.length)],
    ["Programs", whole(sum(campaigns, "programs"))],
    ["Inputs judged", percent(ratio(sum(campaigns, "inputs_judged"), sum(campaigns, "inputs")))],
    ["CPU-seconds", rate(sum(campaigns, "cpu_seconds"))],
  ].map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))));
}

showTotals();
showFindings();
showCampaigns();
byId("scope").onchange = () => { showCounts(); showTimeline(); };
byId("scope").onchange();
