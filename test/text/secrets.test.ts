import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { findSecrets, maskSecrets } from '../../src/text/secrets';

/** Credentials are assembled from parts, so that no scanner takes this file for a leak. */
const noise = (length, seed = 'a') =>
  createHash('shake256', { outputLength: length * 2 })
    .update(seed)
    .digest('base64')
    .replace(/[^A-Za-z0-9]/g, '')
    .slice(0, length);
const fence = (edge) => `-----${edge} RSA PRIVATE ${'KEY'}-----`;
const found = (text) => findSecrets(text).map(({ start, end, kind }) => [kind, text.slice(start, end)]);

describe('findSecrets', () => {
  test.each([
    ['Anthropic API key', `sk-${'ant'}-api03-${noise(93)}AA`],
    ['OpenAI API key', `sk-${'proj'}-${noise(100)}`],
    ['GitHub token', `gh${'p'}_${noise(36)}`],
    ['GitHub token', `github_${'pat'}_${noise(22)}_${noise(59, 'b')}`],
    ['AWS access key', `AK${'IA'}${noise(16).toUpperCase()}`],
    ['Google API key', `AI${'za'}${noise(35)}`],
    ['Slack token', `xo${'xb'}-2849301756-9182736450192-${noise(24)}`],
    ['Stripe key', `sk_${'live'}_${noise(24)}`],
    ['npm token', `np${'m'}_${noise(36)}`],
    ['JSON web token', `ey${'J'}${noise(20)}.ey${'J'}${noise(40, 'b')}.${noise(43, 'c')}`],
    ['private key', [fence('BEGIN'), noise(64), noise(64, 'b'), fence('END')].join('\n')],
    ['private key', [fence('BEGIN'), noise(64), noise(64, 'b')].join('\\n')],
  ])('finds a %s by its shape', (kind, secret) => {
    expect(found(`Use \`${secret}\` here.`)).toEqual([[kind, secret]]);
    expect(found(`API_KEY="${secret}"`)).toEqual([[kind, secret]]);
  });

  test.each([
    ['password in a URL', 'postgres://app:%@db.internal.acme.io:5432/main'],
    ['authorization token', 'curl -H "Authorization: Bearer %" localhost'],
    ['secret value', 'export AWS_SECRET_ACCESS_KEY=%'],
    ['secret value', '{"clientSecret": "%", "port": 1}'],
    ['secret value', '- **API key**: `%`'],
    ['secret value', 'The staging token is %.'],
    ['secret value', 'https://acme.io/feed?token=%&page=2'],
    ['password', 'db_password: %'],
    ['secret value', 'deploy --api-key % --force'],
    ['secret value', "deploy --auth-token '%'"],
    ['secret value', 'deploy --access-key \\\n  %'],
    ['secret value', '"args": ["--token",\n "%"]'],
    ['password', 'keytool -storepassword %'],
    ['password', 'curl -u ci:% https://acme.io'],
    ['password', 'curl -su "ci:%" https://acme.io'],
    ['password', 'curl https://acme.io --user=ci:%'],
    ['secret value', 'curl -u %: https://acme.io'],
    ['password', '<server><password>%</password></server>'],
    ['secret value', '<app:ApiKey type="live">\n  <![CDATA[%]]>\n</app:ApiKey>'],
    ['secret value', '<add key="Stripe.ApiKey" value="%" />'],
    ['secret value', '<string name="maps_api_key">%</string>'],
    ['secret value', '<key>API_TOKEN</key>\n<string>%</string>'],
  ])('finds a %s in %s', (kind, template) => {
    expect(found(template.replace('%', noise(32)))).toEqual([[kind, noise(32)]]);
  });

  test.each(['_@_', '__@__', '(_@_).', '_use @_', '?q=%22@%22', 'next=a%3Fb%3D@%26c', 'Bearer%2520@'])(
    'finds a known token in %s',
    (template) => {
      for (const token of [`gh${'p'}_${noise(36)}`, `AK${'IA'}${noise(16).toUpperCase()}`])
        expect(found(template.replace('@', token)).map(([, value]) => value)).toEqual([token]);
    },
  );

  test.each([
    `gh${'p'}%5F@`,
    `gh${'p'}\\_@`,
    'to=postgres%3A%2F%2Fapp%3A@%40db.acme.io',
    'https://acme.io/maps?key=@&zoom=2',
    '[report](https://acme.io/a.pdf?sv=2024&amp;sig=@)',
    'https://acme.io/a?X-Amz-Signature=@',
    'deploy --key @',
    '| Staging API key | `@` |',
    '| `SENTRY_AUTH_TOKEN` | yes | @ |',
    'Service | Password (staging)\r\n--- | ---\r\nMail | **@**\r\n',
  ])('masks the value in %s', (template) => {
    const masked = maskSecrets(template.replace('@', noise(36)));
    expect(masked).toContain('[masked ');
    expect(masked).not.toContain(noise(36).slice(10, 20));
    expect(maskSecrets(masked)).toBe(masked);
  });

  test.each([
    'Pass the --token option, or --password followed by yours.',
    'deploy --api-key "$API_KEY_2" --key-file certs/server2024.pem',
    'docker run -u 1000:1000 curlimages/curl',
    'curl -u admin:$PASSWORD_1 https://acme.io',
    '| Token | Colour |\n|---|---|\n| `--color-gray-100` | #f5f5f5 |',
    '| Key | Action |\n|---|---|\n| Ctrl+Shift+F12 | Search |',
    '<token>placeholder-for-v2</token>',
    `gh${'p'}_${'x'.repeat(36)}`,
    `sk-${'ant'}-your-key-goes-right-here-please`,
    'API_KEY=your_api_key_1_here',
    `token: $\{{ secrets.NPM_TOKEN_2 }}`,
    'Authorization: Bearer $ACCESS_TOKEN_FOR_V2',
    'const token = process.env.S3_UPLOAD_TOKEN;',
    'password = hashWithSha256(input)',
    'secret: <base64-encoded-32-bytes>',
    'postgres://postgres:postgres@localhost:5432/app',
    'mysql://root:password123@db.acme.io/app',
    'Fixed in commit 9fceb02d0ae598e95dc970b74767f19372d61af8.',
    'max_token: 4096000',
    'Password::length(16)->digits()->upperCase()',
    `https://acme.io/list?pageToken=${noise(32)}`,
    `${fence('BEGIN')}\n...\n${fence('END')}`,
  ])('leaves %s alone', (text) => {
    expect(findSecrets(text)).toEqual([]);
    expect(maskSecrets(text)).toBe(text);
  });

  test.each([
    `AK${'IA'}IOSFODNN7${'EXAMPLE'}`,
    `gh${'p'}_${'a'.repeat(36)}`,
    'DB_PASSWORD=winter2019',
    'API_KEY=sk_it_is_a_bad_key_to_use_41927',
    'token: qZxRkWbNfTyLmVpD',
    'https://ann:open%20sesame@acme.io',
    'redis://cache:opensesame@localhost',
  ])('masks the doubtful %s but does not report it', (text) => {
    expect(findSecrets(text)).toEqual([]);
    expect(maskSecrets(text)).toContain('[masked ');
  });

  test.each([
    'eyJ',
    'sk-',
    '://a:',
    'token=',
    'token=a.',
    'Bearer ',
    fence('BEGIN'),
    'A_',
    ')',
    '|',
    '| key |\n',
    ' --key',
    '<key ',
    '%41',
    '_',
    'curl -u ',
    '?key=',
  ])('gets through a megabyte of %s', (unit) => {
    expect(findSecrets(`token=${unit.repeat(2 ** 20 / unit.length)}`)).toEqual([]);
  });
});

test('maskSecrets keeps the text around each secret, and settles', () => {
  const masked = maskSecrets(`a gh${'p'}_${noise(36)} b password="${noise(20)}" c`);
  expect(masked).toBe('a [masked GitHub token] b password="[masked password]" c');
  expect(maskSecrets(masked)).toBe(masked);
});
