// ONNX Runtime reports each session to Microsoft unless this is set. A worker has only a copy of the environment, so
// each program imports this file on its main thread.
process.env.ORT_DISABLE_TELEMETRY = '1';
process.env.HF_HUB_DISABLE_TELEMETRY = '1';
