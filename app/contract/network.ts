import * as z from 'zod';

const aeTitle = z
  .string()
  .trim()
  .regex(/^[ -[\]-~]{1,16}$/, 'An AE title has 1 to 16 plain characters, and no backslash');
const port = z.int().min(1).max(65_535);
const address = z.union([z.ipv4(), z.ipv6()], 'Give an IP address');

export const destinationSchema = z.object({
  name: z.string().trim().min(1).max(64),
  aeTitle,
  host: z.string().trim().min(1).max(253),
  port,
});

/** The DICOM node's part of the settings. It listens and watches only when told to. */
export const networkSchema = z.object({
  aeTitle: aeTitle.default('TRIGONE'),
  listens: z.boolean().default(false),
  address: address.default('0.0.0.0'),
  port: port.default(11112),
  /** Without an address, the title is accepted from any. */
  callers: z
    .array(z.object({ aeTitle, address: address.optional() }))
    .max(200)
    .default([]),
  watchedFolder: z.string().default(''),
  quietSeconds: z.number().positive().max(3600).default(30),
  destinations: z.array(destinationSchema).max(200).default([]),
});

export type Network = z.infer<typeof networkSchema>;
export type Destination = z.infer<typeof destinationSchema>;

/** An export that a person asked to send, and that has not arrived. */
export const sendSchema = z.object({
  destination: destinationSchema,
  askedBy: z.string(),
  attempts: z.int(),
  error: z.string(),
});

export type FailedSend = z.infer<typeof sendSchema> & { readonly caseId: string; readonly key: string };
