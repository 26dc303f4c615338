import { stringAt } from '../../../text/collections';
import { filled, matching, url } from '../../shapes/forms';
import {
  ANY,
  type Breach,
  cosmetic,
  dropped,
  each,
  either,
  type Fields,
  FLAG,
  list,
  map,
  NUMBER,
  OBJECT,
  object,
  oneOf,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
  tagged,
} from '../../shapes/shape';
import { quoted } from '../../shapes/wording';
import { hookEvents, strictHookEvents } from './hooks';
import { server } from './servers';

function withDotSlash(path: string): string | undefined {
  const inRoot = /^\$\{CLAUDE_PLUGIN_ROOT\}\/(.*)/.exec(path)?.[1];
  if (inRoot !== undefined) return `./${inRoot}`;
  return /^(?:[~/$]|\.\.|\w+:)/.test(path) ? undefined : `./${path}`;
}

function pathTo(ending: string, example: string): Shape {
  const noun = `a path that starts with ./${ending && ` and ends in ${ending}`}`;
  return matching(new RegExp(`^\\./.*${ending.replace('.', '\\.')}$`), noun, example, withDotSlash);
}

function oneOrMore(item: Shape): Shape {
  return either(item, list(item));
}

function name(): Shape {
  return matching(/^[^ ]+$/, 'a name without spaces', 'sample');
}

function person(): Shape {
  return object({ name: filled(), email: TEXT, url: TEXT }, { required: ['name'] });
}

function option(): Shape {
  return object(
    {
      type: oneOf('string number boolean directory file'),
      ...each(TEXT, 'title description'),
      ...each(FLAG, 'sensitive required multiple'),
      ...each(NUMBER, 'min max'),
      default: ANY,
      options: TEXTS,
    },
    { required: ['type', 'title', 'description'], isStrict: true },
  );
}

function languageServer(): Shape {
  return object(
    { command: filled(), extensionToLanguage: TEXT_MAP, args: TEXTS, env: TEXT_MAP },
    { required: ['command', 'extensionToLanguage'] },
  );
}

/** What tells people about a plugin. A slip in it costs a marketplace its entry, and plugin.json nothing. */
function blurbKeys(): Fields['keys'] {
  return {
    ...each(TEXT, '$schema displayName description repository license'),
    homepage: url(),
    author: person(),
    keywords: TEXTS,
  };
}

/** What plugin.json and a marketplace's entry both may say. */
function pluginKeys(events: Fields): Fields['keys'] {
  const path = pathTo('', './extra');
  const json = pathTo('.json', './extra.json');
  const bundle = matching(/^(?:\.\/|https?:).*\.(?:mcpb|dxt)$/, 'a bundle', './extra.mcpb', withDotSlash);
  return {
    name: name(),
    version: TEXT,
    defaultEnabled: FLAG,
    ...each(cosmetic(OBJECT), 'metadata experimental'),
    skills: oneOrMore(matching(/^\.(?:\/|$)/, 'a path that starts with ./', './extra', withDotSlash)),
    commands: either(path, list(path), map(OBJECT)),
    agents: oneOrMore(pathTo('.md', './extra.md')),
    ...each(oneOrMore(path), 'outputStyles workflows'),
    hooks: oneOrMore(either(json, events)),
    mcpServers: oneOrMore(either(json, bundle, map(server()))),
    lspServers: oneOrMore(either(json, map(languageServer()))),
    userConfig: map(option()),
    channels: list(object({ server: TEXT }, { required: ['server'] })),
    dependencies: list(either(TEXT, object({ name: TEXT }, { required: ['name'] }))),
  };
}

/** plugin.json. A slip costs the whole plugin. */
export function pluginManifest(): Fields {
  const blurb = Object.entries(blurbKeys()).map(([key, shape]) => [key, cosmetic(shape)]);
  return object({ ...pluginKeys(hookEvents()), ...Object.fromEntries(blurb) }, { required: ['name'] });
}

function source(hasPluginRoot: boolean): Shape {
  const needs = (required: string, more = 'ref sha') =>
    object(each(TEXT, `${required} ${more}`), { required: required.split(' ') });
  return either(
    matching(
      hasPluginRoot ? /^\.(?:\/|$)|^[^/]+$/ : /^\.(?:\/|$)/,
      'a path that starts with ./',
      './extra',
      withDotSlash,
    ),
    tagged(
      'source',
      {
        github: needs('repo'),
        url: needs('url'),
        'git-subdir': needs('url path'),
        npm: needs('package', 'version registry'),
        archive: needs('url', 'sha256'),
        command: needs('command', 'mode'),
      },
      { foreign: { git: 'url' } },
    ),
  );
}

/** Under `metadata.pluginRoot`, a source may be a bare name. */
export function marketplaceEntry(hasPluginRoot: boolean): Shape {
  const keys = {
    ...pluginKeys(strictHookEvents()),
    ...blurbKeys(),
    source: source(hasPluginRoot),
    category: TEXT,
    tags: TEXTS,
    strict: FLAG,
  };
  return dropped(object(keys, { required: ['name', 'source'] }));
}

const RESERVED = `claude-code-marketplace claude-code-plugins claude-community agent-skills anthropic-agent-skills
  knowledge-work-plugins life-sciences claude-for-legal claude-for-financial-services financial-services-plugins
  first-party-plugins healthcare inline`;
const SOUNDS_OFFICIAL =
  /^(?:claude|anthropic)[\W_]*(?:marketplace|plugins)|official[\W_]*(?:claude|anthropic)|(?:claude|anthropic)[\W_]*official/;

/** The maker keeps some names for its own marketplaces, and any that could pass for one. */
function reservedName(marketplace: Record<string, unknown>): Breach[] {
  const written = stringAt(marketplace, 'name') ?? '';
  const lower = written.toLowerCase();
  const isMakers = ['name', 'email'].some((key) =>
    /^anthropic\b|@anthropic\.com$/i.test(stringAt(marketplace, 'owner', key) ?? ''),
  );
  if (isMakers || !(RESERVED.split(/\s+/).includes(lower) || SOUNDS_OFFICIAL.test(lower))) return [];
  return [
    {
      path: ['name'],
      problem: `is ${quoted(written)}, which is reserved`,
      remedy: 'Choose a name that starts with your own.',
    },
  ];
}

/** marketplace.json. A slip in an entry costs that plugin, and any other all of them. */
export function marketplaceManifest(hasPluginRoot = false): Fields {
  return object(
    {
      name: matching(/^[^ /\\]+$/, 'a name without spaces or slashes', 'sample'),
      owner: person(),
      plugins: list(marketplaceEntry(hasPluginRoot)),
      ...each(TEXT, '$schema description version'),
      metadata: object(each(TEXT, 'pluginRoot description version')),
      allowCrossMarketplaceDependenciesOn: TEXTS,
    },
    { required: ['name', 'owner', 'plugins'], forbids: reservedName },
  );
}
