// Names whatever in the given scripts and styles the oldest supported phones lack, by MDN's data.
// Scripts carry no types here, so a member passes if any interface has had one of its name.
const { readFileSync } = require("node:fs");
const data = require("@mdn/browser-compat-data");
const acorn = require("acorn");
const css = require("css-tree");

// Chrome 90 is what is promised, but room.css can tell only 88 from older ones.
const FLOOR = { safari_ios: 15, chrome_android: 88 };
const NEW_SYNTAX = {
  StaticBlock: () => true,
  BinaryExpression: (node) => node.left.type === "PrivateIdentifier",
  Literal: ({ regex }) => regex && (/[dv]/.test(regex.flags) || /\(\?<[=!]/.test(regex.pattern)),
};

/** An entry that MDN does not have is our own name, or is as old as the web. */
function lacking(entry, prefix) {
  const works = (browser) =>
    [entry.__compat.support[browser]].flat().some((x) => {
      const since = Number.parseFloat(String(x.version_added).replace("≤", ""));
      const gone = Number.parseFloat(x.version_removed) <= FLOOR[browser];
      return (
        since <= FLOOR[browser] && !gone && !x.flags && !x.alternative_name && x.prefix === prefix
      );
    });
  return !!entry?.__compat && !Object.keys(FLOOR).every(works);
}

const owners = { ...data.api, ...data.javascript.builtins };
const own = (table, name) => (Object.hasOwn(table ?? {}, name) ? table[name] : undefined);
const member = (owner, name) => own(owner, name) ?? own(owner, `${name}_static`);
const anywhere = (tree, name) =>
  Object.entries(tree).flatMap(([key, x]) =>
    key === "__compat" ? [] : key === name ? [x] : anywhere(x, name),
  );
const allLacking = (entries) => entries.length > 0 && entries.every((x) => lacking(x));

function* nodesOf(node) {
  if (node?.type) yield node;
  if (node && typeof node === "object") for (const x of Object.values(node)) yield* nodesOf(x);
}

function* inScript(source, declared) {
  const options = { ecmaVersion: "latest", sourceType: "module", locations: true };
  for (const node of nodesOf(acorn.parse(source, options))) {
    const line = node.loc.start.line;
    if (NEW_SYNTAX[node.type]?.(node)) yield [line, source.slice(node.start, node.end)];
    if (
      node.type === "Property" &&
      ["translate", "rotate", "scale", "signal"].includes(node.key.name)
    )
      yield [line, node.key.name]; // a keyframe's, or a listener's option
    for (const { name } of [node.callee, node.object, ...(node.arguments ?? [])].filter(Boolean)) {
      const global = own(owners, name) ?? own(owners.Window, name);
      if (lacking(global) && !declared.has(name)) yield [line, name];
    }
    if (node.type !== "MemberExpression" || node.property.type !== "Identifier" || node.computed)
      continue;
    const { name } = node.property;
    const exact = member(own(owners, node.object.name), name);
    const entries = exact ? [exact] : Object.values(owners).flatMap((x) => member(x, name) ?? []);
    if (allLacking(entries) && !declared.has(name)) yield [line, name];
  }
}

function inStyle(source) {
  const found = [];
  css.walk(css.parse(source, { positions: true, parseCustomProperty: true }), function (node) {
    const note = (bad, what) => bad && found.push([node.loc.start.line, what]);
    const [, prefix, name] = /^(-webkit-)?(.*)/.exec(node.property ?? node.name ?? node.unit ?? "");
    const property = own(data.css.properties, this.declaration?.property);
    if (node.type === "Declaration" && !prefix) {
      const twin = this.block?.children.some((x) => x.property === `-webkit-${name}`);
      note(lacking(own(data.css.properties, name)) && !twin, name);
    }
    if (node.type === "Identifier" && property !== data.css.properties.cursor)
      note(lacking(own(property, name), prefix), node.name);
    if (node.type === "Function") note(allLacking(anywhere(data.css.types, name)), `${name}()`);
    if (node.type === "Dimension") note(/^(cq|[dsl]v|r?lh|r?cap|r?ic)/.test(name), name);
    if (node.type === "Atrule") note(lacking(own(data.css["at-rules"], name)), `@${name}`);
    if (node.type.startsWith("Pseudo"))
      note(lacking(own(data.css.selectors, name), prefix), `:${name}`);
    note(node.type === "NestingSelector" || node.type === "FeatureRange", node.type);
  });
  return found;
}

const inPage = (source) =>
  [...source.matchAll(/<([a-z]+)/g)]
    .filter(([, tag]) => lacking(own(data.html.elements, tag)))
    .map(({ 1: tag, index }) => [source.slice(0, index).split("\n").length, `<${tag}>`]);

const files = process.argv.slice(2).map((path) => [path, readFileSync(path, "utf8")]);
const typedefs = files.flatMap(([, source]) => [...source.matchAll(/@property \{.*\} (\w+)/g)]);
const declared = new Set(typedefs.map(([, name]) => name));
for (const [path, source] of files) {
  const check = { js: inScript, css: inStyle, html: inPage }[path.split(".").pop()];
  for (const [line, what] of check?.(source, declared) ?? []) {
    console.log(`${path}:${line}: ${what} is newer than the floor`);
    process.exitCode = 1;
  }
}
