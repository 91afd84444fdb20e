import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { Writable } from 'node:stream';
import type { association, requests, responses } from 'dcmjs-dimse';
import type { Network } from '../../app/contract/network';
import { CT_CLASSES } from '../../app/dicom/catalogue';
import { withMetaHeader } from '../../app/dicom/encode';
import { UNCOMPRESSED } from '../../app/dicom/pixels';
import { InputError, messageOf } from '../../app/errors';
import { DECODERS } from '../files/codecs';
import { RawDataset, dimse } from './dimse';
import type { Inbox, Transfer } from './inbox';

const { PresentationContextResult, RejectReason, RejectResult, RejectSource, SopClass, Status } = dimse.constants;
const { CEchoResponse, CStoreResponse } = dimse.responses;

/** Best first. Deflated data sets are left out, since the library cannot frame them. */
const SYNTAXES = [...UNCOMPRESSED.filter((uid) => uid && !uid.endsWith('.99')), ...DECODERS.keys()];
const MOST_CONNECTIONS = 64;
const MOST_BYTES = { toAssociate: 2 ** 20, inOneObject: 2 ** 30 };
const [OUT_OF_RESOURCES, CANNOT_UNDERSTAND] = [0xa700, 0xc000];

class Connection extends dimse.Scp {
  private isAssociated = false;
  private transfer?: Transfer;
  private allowance = MOST_BYTES.toAssociate;

  constructor(
    private readonly peer: Socket,
    private readonly network: Network,
    private readonly inbox: Inbox,
    private readonly report: (line: string) => void,
  ) {
    super(peer, { connectTimeout: 60_000 });
    peer.on('data', ({ length }) => (this.allowance -= length) < 0 && peer.destroy());
    peer.on('close', () => this.transfer?.end(false));
    this.on('networkError', () => peer.destroy());
  }

  override associationRequested(asked: association.Association): void {
    const [title, from] = [asked.getCallingAeTitle().trim(), this.peer.remoteAddress?.replace(/^::ffff:/, '')];
    const isListed = this.network.callers.some(({ aeTitle, address = from }) => aeTitle === title && address === from);
    if (!isListed || asked.getCalledAeTitle().trim() !== this.network.aeTitle || this.isAssociated) {
      this.report(
        `Refused ${title} at ${from ?? '?'}: ${isListed ? 'it called another AE title' : 'it is not a listed caller'}.`,
      );
      const reason = isListed ? RejectReason.CalledAeNotRecognized : RejectReason.CallingAeNotRecognized;
      this.sendAssociationReject(RejectResult.Permanent, RejectSource.ServiceUser, reason);
      this.peer.end();
      return;
    }
    for (const { context } of asked.getPresentationContexts()) {
      const syntax = SYNTAXES.find((uid) => context.getTransferSyntaxUids().includes(uid));
      if (![SopClass.Verification, ...CT_CLASSES].includes(context.getAbstractSyntaxUid()))
        context.setResult(PresentationContextResult.RejectAbstractSyntaxNotSupported);
      else if (syntax) context.setResult(PresentationContextResult.Accept, syntax);
      else context.setResult(PresentationContextResult.RejectTransferSyntaxesNotSupported);
    }
    this.isAssociated = true;
    if (asked.getPresentationContexts().some(({ context }) => CT_CLASSES.includes(context.getAbstractSyntaxUid())))
      this.transfer = this.inbox.begin(title);
    this.allowance = MOST_BYTES.inOneObject;
    this.sendAssociationAccept();
  }

  override createDatasetFromStoreWritableStream(
    stream: Writable,
    context: association.PresentationContext,
    done: (dataset: RawDataset) => void,
  ): void {
    done(
      new RawDataset(
        (stream as Writable & { toBuffer(): Buffer }).toBuffer(),
        context.getAcceptedTransferSyntaxUid() ?? '',
      ),
    );
  }

  override cEchoRequest(request: requests.CEchoRequest, reply: (response: responses.CEchoResponse) => void): void {
    const response = CEchoResponse.fromRequest(request);
    response.setStatus(this.isAssociated ? Status.Success : Status.ProcessingFailure);
    reply(response);
  }

  /** Success is sent only after the inbox has returned, with the slice on disk. */
  override cStoreRequest(request: requests.CStoreRequest, reply: (response: responses.CStoreResponse) => void): void {
    const [response, dataset] = [CStoreResponse.fromRequest(request), request.getDataset()];
    try {
      if (!this.transfer || !(dataset instanceof RawDataset))
        throw new InputError('It came without an association or a data set.');
      const stated = {
        sopClassUid: request.getAffectedSopClassUid(),
        sopInstanceUid: request.getAffectedSopInstanceUid(),
      };
      this.transfer.add(withMetaHeader(dataset.bytes, dataset.getTransferSyntaxUid(), stated));
      this.allowance = MOST_BYTES.inOneObject;
      response.setStatus(Status.Success);
    } catch (error) {
      const isOurs = !(error instanceof InputError) || error.cause !== undefined;
      this.report(`A slice was refused: ${messageOf(error)}`);
      response.setStatus(isOurs ? OUT_OF_RESOURCES : CANNOT_UNDERSTAND);
    }
    reply(response);
  }

  override associationReleaseRequested(): void {
    this.transfer?.end(true);
    this.transfer = undefined;
    this.sendAssociationReleaseResponse();
  }

  override abort(): void {
    this.peer.destroy();
  }
}

/** Takes CT by C-STORE from the listed callers, and gives the way to stop. */
export async function listen(
  network: Network,
  inbox: Inbox,
  report: (line: string) => void,
): Promise<() => Promise<void>> {
  const peers = new Set<Socket>();
  const server = createServer({ noDelay: true }, (peer) => {
    peers.add(peer.on('close', () => peers.delete(peer)));
    new Connection(peer, network, inbox, report);
  });
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen(network.port, network.address), 'listening').catch((error: unknown) => {
    throw new InputError(
      `Cannot listen on port ${network.port} (${messageOf(error)}). Choose another port or address.`,
    );
  });
  return async () => {
    for (const peer of peers) peer.destroy();
    await once(server.close(), 'close');
  };
}
