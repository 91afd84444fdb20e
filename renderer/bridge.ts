import type { Bridge, Request, RequestName, Responses } from '../app/contract/messages';

declare global {
  interface Window {
    readonly trigone: Bridge;
  }
}

export async function request<Name extends RequestName>(name: Name, content: Request<Name>): Promise<Responses[Name]> {
  const reply = await window.trigone.request(name, content);
  if ('error' in reply) throw new Error(reply.error);
  return reply.value;
}
