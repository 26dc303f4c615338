import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { scrubDocument, scrubDotEnv, scrubSettings, switchesOnly } from '../../src/probes/verify/scrub';

const move = (path) => (path.startsWith('/') ? `/copy${path}` : path);

test('a TOML config loses its providers, servers and comments, and its paths move', () => {
  const config = `# old key: hush
model = "gpt-5.5"
log_dir = "/var/log/agent"
[skills]
max_context_tokens = 1000000
config = [{ name = "trim", enabled = false }]
[model_providers.own]
experimental_bearer_token = "hush"
[mcp_servers.docs]
command = "hush"
[projects."/work/auth"]
trust_level = "untrusted"
`;
  const text = scrubSettings('config.toml', config, move);
  expect(text).not.toContain('hush');
  expect(parse(text)).toEqual({
    model: 'gpt-5.5',
    log_dir: '/copy/var/log/agent',
    skills: { max_context_tokens: 1_000_000, config: [{ name: 'trim', enabled: false }] },
    projects: { '/copy/work/auth': { trust_level: 'untrusted' } },
  });
});

test('addresses that an agent would fetch are left out', () => {
  const config = '{"instructions": ["docs/*.md", "https://example.com/rules.md"]}';
  expect(JSON.parse(scrubSettings('opencode.json', config, move))).toEqual({ instructions: ['docs/*.md'] });
});

test.each(['{"model": "a" // hush\n}', '{"token": "hush'])('settings that are not JSON stay so: %s', (text) => {
  const scrubbed = scrubSettings('settings.json', text, move);
  expect(scrubbed).not.toContain('hush');
  expect(() => JSON.parse(scrubbed)).toThrow();
});

test('the empty repository gets switches, but no text and no file names', () => {
  const config = 'model = "gpt-5.5"\ndeveloper_instructions = "Brief"\nnotice = "two words"\nprompt_file = "a.md"\n';
  expect(parse(switchesOnly('config.toml', config))).toEqual({ model: 'gpt-5.5' });
});

test('a .env file keeps only the variables that decide loading', () => {
  expect(scrubDotEnv('GEMINI_API_KEY=hush\nexport GEMINI_SYSTEM_MD="/a.md"\n', move)).toBe(
    'GEMINI_SYSTEM_MD=/copy/a.md\n',
  );
});

test('a document keeps its bytes, whatever their encoding', () => {
  const bytes = Buffer.from('caf\xe9 @/home/me/a.md', 'latin1');
  expect(scrubDocument(bytes, move, true).toString('latin1')).toBe('caf\xe9 @/copy/home/me/a.md');
});
