import { connect } from 'node:net';
import type { association, requests, responses } from 'dcmjs-dimse';
import type { Destination } from '../../app/contract/network';
import { IMPLICIT_LITTLE_ENDIAN, hasPreamble, parseDicom } from '../../app/dicom/dataset';
import { withoutMetaHeader } from '../../app/dicom/encode';
import { RT_STRUCTURE_SET_STORAGE } from '../../app/dicom/identity';
import { InputError } from '../../app/errors';
import { RawDataset, dimse } from './dimse';

const TIMEOUT_MS = 20_000;

/** DICOM's Bxxx statuses are warnings: the object was stored. */
const isSuccess = (status: number): boolean => status === 0 || status >> 12 === 0xb;

/** One request on an association of its own. Only one transfer syntax is offered, so the bytes go as they are. */
function perform(
  own: string,
  { name, aeTitle, host, port }: Destination,
  request: requests.Request,
  syntax: string,
): Promise<void> {
  const socket = connect({ host, port, noDelay: true });
  const link = new dimse.Scp(socket, {
    connectTimeout: TIMEOUT_MS,
    pduTimeout: TIMEOUT_MS,
    associationTimeout: TIMEOUT_MS,
  });
  const asked = new dimse.association.Association(own, aeTitle);
  asked.addTransferSyntaxToPresentationContext(asked.addPresentationContext(request.getAffectedSopClassUid()), syntax);
  let outcome: string | undefined = 'it closed the connection without answering';
  const end = (cause: string): void => {
    if (outcome !== undefined) outcome = cause;
    socket.destroy();
  };
  link.on('connect', () => link.sendAssociationRequest(asked));
  link.on('associationAccepted', (accepted: association.Association) => {
    if (accepted.getAcceptedPresentationContextFromRequest(request)) link.sendRequests(request);
    else end('it does not accept this kind of object');
  });
  request.on('response', (response: responses.Response) => {
    outcome = isSuccess(response.getStatus())
      ? undefined
      : `it answered with status ${response.getStatus().toString(16)}`;
    link.sendAssociationReleaseRequest();
  });
  link.on('associationRejected', () => end(`it refused the call from ${own} to ${aeTitle}`));
  link.on('networkError', (error: Error) => end(error.message.replace(/^.*-> /, '')));
  link.on('associationReleaseResponse', () => socket.destroy());
  return new Promise((resolve, reject) => {
    socket.on('close', () =>
      outcome === undefined
        ? resolve()
        : reject(new InputError(`${name} (${host}:${port}): ${outcome}. Check its settings, and ours there.`)),
    );
  });
}

export const echo = (own: string, destination: Destination): Promise<void> =>
  perform(own, destination, new dimse.requests.CEchoRequest(), IMPLICIT_LITTLE_ENDIAN);

export function sendStructures(own: string, destination: Destination, name: string, file: Uint8Array): Promise<void> {
  const dataset = parseDicom(name, file, 'StructureSetLabel');
  const [SOPClassUID, SOPInstanceUID, syntax] = ['SOPClassUID', 'SOPInstanceUID', 'TransferSyntaxUID'].map((keyword) =>
    dataset.text(keyword),
  );
  if (SOPClassUID !== RT_STRUCTURE_SET_STORAGE || !hasPreamble(file))
    throw new InputError(`${name}: not an RT Structure Set file. Choose one that Trigone exported.`);
  const raw = new RawDataset(Buffer.from(withoutMetaHeader(file)), syntax, { SOPClassUID, SOPInstanceUID });
  return perform(own, destination, new dimse.requests.CStoreRequest(raw), syntax);
}
