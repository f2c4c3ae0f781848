/** Tokens that name their issuer. */
export const TOKENS: Readonly<Record<string, RegExp>> = {
  'AWS access key': /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  'GitHub token': /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}/,
  'GitLab token': /glpat-[\w-]{20,}/,
  'Anthropic key': /sk-ant-[\w-]{24,}/,
  'OpenAI key': /sk-(?:(?:proj|svcacct|admin)-[\w-]{24,}|[A-Za-z\d]{32,})/,
  'Stripe key': /[sr]k_live_[A-Za-z\d]{16,}|whsec_[A-Za-z\d]{24,}/,
  'Slack token': /(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{20,}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20,}/,
  'Google key': /AIza[\w-]{35}|GOCSPX-[\w-]{24,}|ya29\.[\w-]{40,}/,
  'npm token': /npm_[A-Za-z\d]{36}/,
  'PyPI token': /pypi-AgE[\w-]{40,}/,
  'Hugging Face token': /hf_[A-Za-z\d]{34,}/,
  'SendGrid key': /SG\.[\w-]{20,24}\.[\w-]{40,}/,
};

export const ANY_TOKEN = new RegExp(
  `\\b(?:${Object.values(TOKENS)
    .map(({ source }) => source)
    .join('|')})`,
  'g',
);
