// A scripted model on loopback. It speaks Anthropic's Messages API, unless it is given another `api`.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** One answer of the model, which makes these calls at once. Each is `[tool, input]`. */
export const calls = (...pairs) => ({ tools: pairs.map(([name, input]) => ({ name, input })) });
export const call = (name, input) => calls([name, input]);
export const bash = (command) => call('Bash', { command });

const MESSAGES_API = {
  accepts: (url) => url.startsWith('/v1/messages') && !url.includes('count_tokens'),
  refusal: (status) => {
    const type = { 429: 'rate_limit_error', 529: 'overloaded_error' }[status] ?? 'api_error';
    return { type: 'error', error: { type, message: 'scripted' } };
  },
  send: stream,
};

/**
 * `script` is a list of answers or a function of the request and its index. An answer is `{ tools }`,
 * `{ text }` or an HTTP `{ status }`, and may have `cached` tokens. Past its end the model says "Done.".
 * Each of `requests` is stamped with when it came (`at`) and when it was answered (`answeredAt`).
 */
export async function serveModel(script, api = MESSAGES_API) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = api.accepts(incoming.url) && (await json(incoming).catch(() => undefined));
    if (!body) return void response.writeHead(404).end();
    const request = { ...body, at: performance.now() };
    const index = requests.push(request) - 1;
    const answer = (typeof script === 'function' ? await script(request, index) : script[index]) ?? {
      text: 'Done.',
    };
    request.answeredAt = performance.now();
    if (answer.status) sendJson(response, answer.status, api.refusal(answer.status));
    else api.send(response, answer, { model: request.model, url: incoming.url });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    requests,
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export function sendJson(response, status, value) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

/** Starts a stream of server-sent events, and returns the function that sends one. */
export function eventStream(response) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  return (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
}

export const newId = (prefix) => `${prefix}_${crypto.randomUUID().replaceAll('-', '')}`;

/** What a host has printed as JSON Lines. */
export const eventsIn = (stdout) =>
  stdout
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line));

function stream(response, { tools, text, cached = 0 }, { model }) {
  const send = eventStream(response);
  const usage = { input_tokens: 100, output_tokens: 10, cache_read_input_tokens: cached };
  const blocks = tools?.map(({ name, input }) => ({
    start: { type: 'tool_use', id: newId('toolu'), name, input: {} },
    delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
  })) ?? [{ start: { type: 'text', text: '' }, delta: { type: 'text_delta', text } }];

  send('message_start', {
    message: { id: newId('msg'), type: 'message', role: 'assistant', model, content: [], usage },
  });
  blocks.forEach(({ start, delta }, index) => {
    send('content_block_start', { index, content_block: start });
    send('content_block_delta', { index, delta });
    send('content_block_stop', { index });
  });
  send('message_delta', { delta: { stop_reason: tools ? 'tool_use' : 'end_turn' }, usage });
  send('message_stop', {});
  response.end();
}
