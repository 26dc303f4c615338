import { symlinkSync } from 'node:fs';
import { projectSlug } from '../../src/harnesses/claude/project-slug';
import { initRepository } from '../../src/probes/git';
import type { ThrowAwayFolder } from '../../src/probes/sandbox/throw-away-folder';
import { basename, dirname, relative } from '../../src/workspace/paths';
import { LAYOUTS, type Layout } from './layouts';
import { AGENT_EXTRAS, Samples } from './samples';
import type { Trial } from './trial';

/** Writes one tree that mixes links, odd YAML, imports, worktrees, user files, plugins, settings and large listings. */
class MixedTree {
  private readonly root: string;
  private readonly main: string;
  readonly home: string;
  readonly cwd: string;
  private readonly documents: string[] = [];
  private readonly names: string[] = [];

  constructor(
    private readonly sandbox: ThrowAwayFolder,
    private readonly samples: Samples,
    private readonly layout: Layout,
  ) {
    this.home = sandbox.makeFolder('home');
    this.main = sandbox.makeFolder(samples.pick(['home/code/repo', 'work/repo']));
    const worktree = samples.pick([`${this.main}/.claude/worktrees/topic`, `${this.main}-topic`]);
    this.root = samples.oneIn(5) ? sandbox.makeFolder(worktree) : this.main;
    this.cwd = sandbox.makeFolder(this.root + samples.pick(['', '', '/packages', '/packages/app']));
  }

  async write(): Promise<void> {
    const { samples, layout, root, main, home } = this;
    if (root !== main || !samples.oneIn(10)) await initRepository(main);
    if (root !== main) {
      this.sandbox.write(`${main}/.git/worktrees/topic/commondir`, '../..\n');
      this.sandbox.write(`${root}/.git`, `gitdir: ${main}/.git/worktrees/topic\n`);
    }
    for (const folder of new Set([dirname(main), main, root, `${root}/packages`, `${root}/packages/app`])) {
      if (folder === root || samples.oneIn(2)) this.writePlaces(folder, layout.project);
    }
    if (!samples.oneIn(3)) this.writePlaces(home, layout.user);
    if (samples.oneIn(4)) this.writeLargeListing();
    if (layout === LAYOUTS.claude) this.writeClaudeExtras();
    for (const [path, choices] of Object.entries(layout.settings)) {
      const chosen = choices.filter(() => samples.oneIn(5)).map((text) => samples.fill(text, samples.pick(this.names)));
      const text = path.endsWith('.toml') ? chosen.join('\n') : `{${chosen.join(',')}}`;
      const folder = path.startsWith('~/') ? home : samples.pick([root, this.cwd]);
      if (chosen.length > 0) this.sandbox.write(`${folder}/${path.replace('~/', '')}`, text);
    }
  }

  private link(path: string, target: string): void {
    this.sandbox.makeFolder(dirname(path));
    this.sandbox.remove(path);
    symlinkSync(this.samples.oneIn(4) ? target : relative(dirname(path), target), path);
  }

  /** Makes or picks files for a document in `folder` to import, and gives their paths as written. */
  private importsFor(folder: string, depth: number): string[] {
    const { samples } = this;
    return Array.from({ length: depth > 5 ? 0 : samples.pick([0, 0, 1, 2]) }, () => {
      if (this.documents.length > 0 && samples.oneIn(4)) return relative(folder, samples.pick(this.documents));
      const place = samples.pick([folder, folder, `${this.root}/docs`, `${this.home}/notes`]);
      const path = `${place}/${samples.name()}${samples.pick(['.md', '.md', '.md', '.txt', '.mdx', ''])}`;
      this.sandbox.write(path, samples.document(this.importsFor(place, depth + 1)));
      this.documents.push(path);
      if (place.endsWith('/notes')) return samples.pick([`~/notes/${basename(path)}`, path]);
      return samples.pick(['', './']) + relative(folder, path);
    });
  }

  private writeDocument(path: string, isRule: boolean): void {
    const { samples } = this;
    if (this.documents.length > 0 && samples.oneIn(7)) {
      this.link(path, samples.pick(this.documents));
      return;
    }
    const imports = this.importsFor(dirname(path), 0);
    const padding = samples.oneIn(15) ? Array.from({ length: 400 }, () => `${samples.sentence()} é\n`).join('') : '';
    const text = isRule && !samples.oneIn(4) ? samples.rule(imports) : samples.document(imports) + padding;
    this.sandbox.write(path, samples.oneIn(15) ? '' : text);
    this.documents.push(path);
  }

  private nextName(): string {
    const { samples, names } = this;
    names.push(names.length > 0 && samples.oneIn(10) ? samples.pick(names) : samples.name());
    return names.at(-1) as string;
  }

  private writeSkills(folder: string): void {
    const { samples, sandbox } = this;
    for (let count = 2 + samples.below(6); count > 0; count--) {
      const name = this.nextName();
      const path = `${folder}/${samples.oneIn(8) ? samples.pick(['group/', '.hidden/', '_', 'A ']) : ''}${name}`;
      const store = `${samples.pick([this.root, this.home])}/library/${samples.name()}`;
      const way = samples.pick(['folder link', 'file link', ...Array<string>(8).fill('plain')]);
      sandbox.write(`${way === 'plain' ? path : store}/SKILL.md`, samples.described(name));
      if (way === 'folder link') this.link(path, store);
      if (way === 'file link') this.link(`${path}/SKILL.md`, `${store}/SKILL.md`);
    }
  }

  private writeDescribed(folder: string, ending: string, extras?: string[]): void {
    const { samples } = this;
    for (let count = 1 + samples.below(4); count > 0; count--) {
      const name = this.nextName();
      const role = `name = "${name}"\ndescription = ${samples.pick(['"%"', '"""\n%\n%\n"""'])}\n${samples.pick(['developer_instructions = "%"', 'developer_instructions = "%"\nmodel_reasoning_effort = "high"', ''])}`;
      const text = ending === '.toml' ? samples.fill(role) : samples.described(name, extras);
      this.sandbox.write(`${folder}/${samples.oneIn(5) ? 'group/' : ''}${name}${ending}`, text);
    }
  }

  /** A place is a file, `skills` folder, or `FOLDER/*.ENDING` for rules, commands and subagents. */
  private writePlaces(base: string, places: string[]): void {
    for (const place of places.filter(() => this.samples.oneIn(2))) {
      const [folder = '', ending] = `${base}/${place}`.split('/*');
      if (/\/skills?$/.test(folder)) this.writeSkills(folder);
      else if (ending === undefined) this.writeDocument(folder, false);
      else if (/\/agents?$/.test(folder)) this.writeDescribed(folder, ending, this.layout.agentExtras ?? AGENT_EXTRAS);
      else if (/\/commands$/.test(folder)) this.writeDescribed(folder, ending);
      else
        for (const within of ['', '', 'deep/'])
          this.writeDocument(`${folder}/${within}${this.samples.name()}${ending}`, true);
    }
  }

  private writeLargeListing(): void {
    const { samples } = this;
    const folder = `${this.cwd}/${samples.pick(this.layout.project.filter((place) => place.endsWith('skills')))}`;
    for (let count = samples.pick([40, 120, 450]); count > 0; count--) {
      const name = samples.name();
      const description = samples.sentence(10 + samples.below(110)) + (samples.oneIn(9) ? ' 日本語 <é> 🌲' : '');
      this.sandbox.write(`${folder}/${name}/SKILL.md`, `---\nname: ${name}\ndescription: ${description}\n---\n`);
    }
  }

  private writeClaudeExtras(): void {
    const { samples, sandbox, home } = this;
    const index = Array.from(
      { length: samples.pick([3, 250]) },
      () => `- ${samples.sentence(samples.pick([5, 40]))}\n`,
    );
    const memory = `${home}/.claude/projects/${projectSlug(this.main)}/memory/MEMORY.md`;
    if (samples.oneIn(3)) sandbox.write(memory, samples.document() + index.join(''));
    for (const folder of [home, this.root])
      sandbox.write(`${folder}/.claude/output-styles/terse.md`, samples.document());
    const answers = { hasTrustDialogAccepted: samples.oneIn(2), hasClaudeMdExternalIncludesApproved: samples.oneIn(2) };
    sandbox.write(`${home}/.claude.json`, JSON.stringify({ projects: { [this.main]: answers } }));

    const market = `${home}/.claude/plugins/marketplaces/shop`;
    const installPath = `${home}/.claude/plugins/cache/shop/kit/1.0.0`;
    const json = (path: string, data: unknown) => sandbox.write(path, JSON.stringify(data));
    this.writePlaces(installPath, ['skills', 'commands/*.md', 'agents/*.md']);
    json(`${installPath}/.claude-plugin/plugin.json`, { name: 'kit', version: '1.0.0' });
    const plugins = [{ name: 'kit', source: './kit' }];
    json(`${market}/.claude-plugin/marketplace.json`, { name: 'shop', owner: { name: 'shop' }, plugins });
    const lastUpdated = '2026-01-01T00:00:00.000Z';
    const shop = { source: { source: 'github', repo: 'example/shop' }, installLocation: market, lastUpdated };
    json(`${home}/.claude/plugins/known_marketplaces.json`, { shop });
    const installed = { 'kit@shop': [{ scope: 'user', installPath, version: '1.0.0' }] };
    json(`${home}/.claude/plugins/installed_plugins.json`, { version: 2, plugins: installed });
  }
}

/** Generated trees for one agent. A tree depends on its seed alone. */
export function mixedTrials(id: string, firstSeed: number, count: number): Trial[] {
  const layout = LAYOUTS[id] as Layout;
  return Array.from({ length: count }, (_, index): Trial => {
    const seed = firstSeed + index;
    return {
      name: `seed ${seed}`,
      group: 'mixed trees',
      model: seed % 4 === 0 ? new Samples(seed).pick(layout.models) : undefined,
      async build(sandbox) {
        const tree = new MixedTree(sandbox, new Samples(seed * 7919), layout);
        await tree.write();
        return { cwd: tree.cwd, home: tree.home, env: {} };
      },
    };
  });
}
