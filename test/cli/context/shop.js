import { succeeds } from '../../support/installed.js';
import { Sandbox } from '../../support/sandbox.js';

export const SHOP = {
  'package.json': { name: 'shop', main: './src/server.js' },
  'README.md': '# Shop\n\nDeploy it with a zeppelin.\n',
  'src/server.js': `import { Cart } from './cart.js';\nimport { formatMoney as money } from './money.js';\n
export function checkout(items) {\n  return money(new Cart(items).total());\n}\n`,
  'src/cart.js': `import { formatMoney } from './money.js';\n\n/** What a customer is about to buy. */\nexport class Cart {
  total() {\n    return 0;\n  }\n\n  label() {\n    // formatMoney rounds.\n    return formatMoney(this.total());\n  }\n}\n`,
  'src/money.js': `/** Shows cents as a price. */\nexport function formatMoney(cents) {\n  return cents / 100;\n}\n`,
  'jobs/mail.py': `def retry_failed_deliveries(queue):\n    """Sends bounced messages once more."""\n    pass\n`,
  'test/cart.test.js': `import { Cart } from '../src/cart.js';\nnew Cart().total();\n`,
};

/** A repository with these files committed. */
export function committed(files = SHOP) {
  const sandbox = new Sandbox(files);
  sandbox.git('init', '-q', '-b', 'main');
  sandbox.git('add', '.');
  sandbox.git('commit', '-qm', 'Start');
  return sandbox;
}

export async function json(sandbox, command, ...args) {
  return JSON.parse((await succeeds(sandbox.tackle(command, '--format', 'json', ...args))).stdout);
}

export async function found(sandbox, ...query) {
  return (await json(sandbox, 'search', ...query)).results.map(({ file }) => file);
}
