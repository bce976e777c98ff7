const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
const ratio = (part, all) => (all ? part / all : 0);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const rate = (value) => (value < 100 ? value.toFixed(1) : whole(value));
const campaignById = new Map(data.campaigns.map((campaign) => [campaign.id, campaign]));

// An address may ask for a value that a list lacks, and the control must not hide that.
function showValue(control, value) {
  if (control.options && ![...control.options].some((option) => option.value === value))
    control.append(html("option", { value }, value));
  if (control.value !== value) control.value = value;
}

// The ids of the latest run of each target, whose findings are new. The shards of one seed are one
// run, with the gate that follows them. A campaign that only filed a finding is no run by itself.
const latestRun = new Set();
for (const target of new Set(data.campaigns.map((c) => c.target))) {
  const all = data.campaigns.filter((c) => c.target === target);
  const last = Math.max(all.findLastIndex((c) => c.programs), 0);
  const lead = all[last].engine === "gate" && all[last - 1]?.shard ? all[last - 1] : all[last];
  for (const [index, c] of all.entries())
    if (index >= last || (lead.shard && c.shard && c.seed === lead.seed)) latestRun.add(c.id);
}
