/** Seeded choices, and the odd texts that mixed trees are made of. Every sentence is invented and occurs once. */
export class Samples {
  private serial = 0;

  constructor(private state: number) {}

  /** A whole number from 0 to below `limit`. */
  below(limit: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) % limit;
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  name(): string {
    return `${this.pick(WORDS)}-${++this.serial}`;
  }

  sentence(words = 8): string {
    return `Mark${++this.serial} ${Array.from({ length: words }, () => this.pick(WORDS)).join(' ')}`;
  }

  /** Fills each `%` with a sentence, each `$N` with `name` and each `$P` with `path`. */
  fill(template: string, name = '', path = ''): string {
    return template.replace(/%|\$[NPL]/g, (slot) => {
      if (slot === '$L') return this.sentence(this.pick([170, 260]));
      return slot === '%' ? this.sentence() : slot === '$N' ? name : path;
    });
  }

  /** Now and then with CRLF or a byte-order mark. */
  saved(text: string): string {
    return (this.oneIn(20) ? '\ufeff' : '') + (this.oneIn(10) ? text.replaceAll('\n', '\r\n') : text);
  }

  document(imports: string[] = []): string {
    const head = this.oneIn(5) ? this.pick(HEADS) : '';
    const blocks = Array.from({ length: 1 + this.below(3) }, () => this.fill(this.pick(BLOCKS)));
    const mentions = imports.map((path) => this.fill(this.oneIn(2) ? '@$P' : this.pick(MENTIONS), '', path));
    return this.saved(`${this.fill(head)}${[...blocks, ...mentions].join('\n\n')}\n`);
  }

  rule(imports: string[]): string {
    return this.saved(`---\n${this.fill(this.pick(SCOPES))}\n---\n`) + this.document(imports).replace('\ufeff', '');
  }

  /** A skill, command or subagent. */
  described(name: string, extras: readonly string[] = EXTRAS): string {
    const fields = [
      this.oneIn(4) ? this.pick(NAMES) : 'name: $N',
      this.oneIn(3) ? 'description: %' : this.pick(DESCRIPTIONS),
      this.oneIn(2) ? this.pick(extras) : '',
    ];
    const frame = this.oneIn(8) ? this.pick(FRAMES) : '---\n$P\n---\n';
    const yaml = this.fill(fields.filter(Boolean).join('\n'), name);
    return this.saved(`${this.fill(frame, name, yaml)}${this.fill(this.pick(BLOCKS))}\n`);
  }
}

const WORDS = 'alder birch cedar fern gorse hazel ivy juniper larch maple oak pine rowan sedge thyme willow'.split(' ');

const HEADS = [
  '---\ntitle: %\n---\n',
  '---\n%\n---\n',
  '\n\n',
  '---\n---\n',
  '<!-- % -->\n',
  '---\npaths: src/**\n---\n',
];
const BLOCKS = [
  '%',
  '# %\n\n%',
  '- %\n- %\n  - %',
  '<!-- % -->\n%',
  '<!--\n%\n\n%\n-->',
  '% <!-- % --> %',
  '<!-- % --> %',
  '- %\n<!-- % -->\n- %',
  '- %\n  <!-- % -->',
  '%\n<!-- % -->\n%',
  '```sh\n%\n<!-- % -->\n```',
  '| % | % |\n|---|---|\n| % | % |',
  '> %\n> <!-- % -->',
  '<details>\n<summary>%</summary>\n\n<!-- % -->\n%\n</details>',
  '\t%\n\n%',
  '% 日本語の文 é 🌲',
  '%\n\n---\n\n%',
  '% @someone and @scope/package',
  '[ref]: docs/none.md "%"\n\n%',
  '<system-reminder>%</system-reminder>',
];
const MENTIONS = [
  'See @$P for %',
  '% @$P.',
  '- @$P',
  '- %: @$P',
  '1. **%** @$P',
  '**@$P**',
  '`@$P`',
  '(@$P)',
  '[@$P]($P)',
  '> @$P',
  '## @$P',
  '| % | @$P |\n|---|---|',
  '```\n@$P\n```',
  '~~~\n@$P\n~~~',
  '<!-- @$P -->',
  '    @$P',
  '@$P#top',
  '@$P, %',
  '<b>%</b> @$P',
];
const SCOPES = [
  'paths:\n  - "src/**/*.ts"',
  'paths: src/**',
  'paths: **/*.ts',
  'paths: "**"',
  'paths: ["**/*"]',
  'paths: []',
  'paths:\n  - **/*.ts',
  'paths:\n  - *.md\n  - src/**',
  'paths: {src,lib}/**',
  'paths: [src/**/*.{ts,tsx}]',
  'globs: src/**\nalwaysApply: false',
  'applyTo: "**"',
  'applyTo: "**/*.ts, **/*.js"\ndescription: %',
  'applyTo: **/*.py\ndescription: %',
  "applyTo: ['*.go', 'cmd/**']",
  'description: %',
  'description: %: %\npaths: docs/**',
];
const NAMES = [
  '',
  'name: "$N"',
  'name: $N-other',
  'name: My $N',
  'name: team:$N',
  'name: 2024',
  'name:',
  'name: $N # %',
  'name: $N_X',
];
const DESCRIPTIONS = [
  '',
  'description:',
  'description: ""',
  'description: "%: \\"%\\"\\n%"',
  "description: '% it''s %'",
  "description: '% it's %'",
  'description: "%" and %',
  'description: %: %',
  'description: % # %',
  'description: %: % # %',
  'description: % C# and <b> & "%"',
  'description: >\n  %\n  %\n\n  %',
  'description: >-\n  %: %',
  'description: |\n  %\n    - %\n  %',
  'description: |-\n  %\n\n  %',
  'description: %\n  %',
  'description: %\n  %: %',
  'description:\n  %\n  %',
  'description:\n  "%\n  %"',
  'description: "%\n%"',
  'description: %\n%',
  'description: [%] %',
  'description: [%, %]',
  'description: `%` %',
  'description: *%* %',
  'description: @%',
  'description: {%}',
  'description: %:',
  'description: % --- %',
  'description: %  \t %\u00a0%',
  'description: % 日本語の説明 🌲',
  'description: %\\n<example>Context: %\\n</example>',
  'description: "% \\d+ %"',
  'description: 42',
  'description: true',
  'description: $L',
  'description: %\ndescription: %',
  'Description: %',
  'description : %',
  'description:%',
];
const EXTRAS = [
  'argument-hint: [file]',
  'argument-hint: [a] [b]',
  'argument-hint: <file> [--all]',
  'allowed-tools: Read, Bash(git add:*)',
  'allowed-tools:\n  - Read\n  - Bash(npm run *)',
  'allowed-tools: *',
  'disable-model-invocation: true',
  'disable-model-invocation: false',
  'user-invocable: false',
  'when_to_use: %',
  'paths: src/**',
  'license: MIT\nversion: 1.0.0',
  'metadata:\n  short-description: %\n  tags: [a, b]',
  'metadata:\n  note: %: %',
  'metadata:\n\tauthor: someone',
  'metadata: {"kind": {"os": ["linux"]}}',
  'metadata: none',
  'tags:\n- a\n- b',
  'context: fork\nmodel: haiku',
  '# %',
  'base: &base one\nother: *base',
];
export const AGENT_EXTRAS = [
  'tools: Read, Grep',
  'tools: [Read, Bash]',
  'tools: []',
  'tools:',
  'tools: "*"',
  'tools:\n  - Read\n  - Bash(git log:*)',
  'tools: Read, Write\ndisallowedTools: Write',
  'disallowedTools: Edit',
  'tools: Read\nmemory: project',
  'tools: Read\nskills: none',
  'model: inherit\ncolor: blue',
  'mode: subagent',
  'mode: primary',
];
const FRAMES = [
  '',
  '\n---\n$P\n---\n',
  '---\n$P\n',
  '--- \n$P\n--- \n',
  '---\n\n$P\n\n---\n',
  '<!-- % -->\n---\n$P\n---\n',
  '---\n$P\n...\n',
];
