// Reads files over the network.

export async function fetchText(address: URL | string): Promise<string> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response.text();
}
