import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type Reply = { text: string } | { tool: string; input: object } | { status: number } | 'cut' | 'hang';

export interface ModelRequest {
  body: string;
  authorization: string | undefined;
  /** How many results of tools it holds. */
  toolResults: number;
}

function send(response: ServerResponse, events: object[]) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
}

/** The Responses API, which codex speaks. */
function responses(reply: { text: string } | { tool: string; input: object }, id: string) {
  const item =
    'text' in reply
      ? { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: reply.text }] }
      : { type: 'function_call', call_id: id, name: reply.tool, arguments: JSON.stringify(reply.input) };
  return [
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id } },
  ];
}

/** The Chat Completions API, which opencode speaks. */
function chat(reply: { text: string } | { tool: string; input: object }, id: string) {
  const call = (name: string, input: object) => ({
    index: 0,
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  });
  const delta = 'text' in reply ? { content: reply.text } : { tool_calls: [call(reply.tool, reply.input)] };
  return [
    { id, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { id, choices: [{ index: 0, delta: {}, finish_reason: 'text' in reply ? 'stop' : 'tool_calls' }] },
  ];
}

/** A model on loopback. It is also the programs' proxy, which lets nothing through and lists it in `strays`. */
export async function startModel(script: (request: ModelRequest) => Reply) {
  const requests: ModelRequest[] = [];
  const strays: string[] = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const format = { '/v1/responses': responses, '/v1/chat/completions': chat }[incoming.url ?? ''];
    if (format === undefined) {
      strays.push(`${incoming.method} ${incoming.url}`);
      return response.writeHead(404).end();
    }
    const toolResults = body.match(/"type":"function_call_output"|"role":"tool"/g)?.length ?? 0;
    const request = { body, authorization: incoming.headers.authorization, toolResults };
    const reply = script(request);
    const id = `call_${requests.push(request)}`;
    if (reply === 'hang') return;
    if (reply === 'cut') send(response, format({ text: '{"find' }, id).slice(0, 1));
    else if ('status' in reply) response.writeHead(reply.status).write('{"error":{"message":"the key was refused"}}');
    else send(response, format(reply, id));
    response.end();
  });
  server.on('connect', (incoming, socket) => {
    strays.push(`CONNECT ${incoming.url}`);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, strays };
}
