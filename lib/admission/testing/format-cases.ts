const UUID = '123e4567-e89b-42d3-a456-426614174000';

/** For each format, texts that the server accepts and texts that it refuses. The conformance suite asks it. */
export const FORMAT_CASES: Record<string, [valid: string[], invalid: string[]]> = {
  bsonobjectid: [['507f1f77bcf86cd799439011'], ['507f1f77']],
  byte: [
    ['aGk=', 'a+/9', 'YQ=='],
    ['', 'aGk', 'a-_9', 'a==='],
  ],
  cidr: [
    ['10.0.0.1/8', '010.0.0.0/08', '::/0'],
    ['10.0.0.0', '10.0.0.0/33', '::/129'],
  ],
  creditcard: [
    ['4111 1111 1111 1111', '378282246310005'],
    ['4111111111111112', '1234'],
  ],
  date: [
    ['2024-02-29', '0000-01-01'],
    ['2023-02-29', '2024-1-1', '2024-13-01', '2024-01-01T00:00:00Z'],
  ],
  'date-time': [
    ['2024-01-01T00:00:00Z', '2024-01-01t23:59:59.123z', '2024-01-01T00:00:00+99:99'],
    ['', '2024-01-01', '2024-01-01T00:00:00', '2024-01-01T24:00:00Z', '2024-01-01 00:00:00Z'],
  ],
  duration: [
    ['1h30m', '0', '-1.5s', '3 days', '1w', 'P1D', 'about 5 minutes'],
    ['', '5', '1y', 'soon'],
  ],
  email: [
    ['a@b', 'a.b+c@example.com', 'Ann <a@b.c>', '"a b"@c', 'é@é', 'a@b (note)', 'a@[10.0.0.1]'],
    ['', 'a', 'a@', '@b', 'a..b@c', 'a b@c', 'a@b, c@d', 'a@b@c', 'a@b.'],
  ],
  hexcolor: [
    ['#fff', 'A0B1C2'],
    ['#ffff', 'red'],
  ],
  hostname: [
    ['example.com', 'localhost', 'a-b', 'my-host.example.com', 'bücher.de', '1'],
    ['', 'my-host', '-a.com', 'a_b.com', 'example.com.', 'a.b', '10.0.0.1', 'a.b1', `${'a'.repeat(64)}.com`],
  ],
  ipv4: [
    ['10.0.0.1', '010.0.0.1', '::ffff:1.2.3.4'],
    ['10.0.0', '256.0.0.1', '::1', '0x1.0.0.1'],
  ],
  ipv6: [
    ['::', '2001:DB8::1', '::1.2.3.4'],
    ['10.0.0.1', ':::', '1::2::3', 'fe80::1%eth0', '12345::', '00001::'],
  ],
  isbn: [['0-306-40615-2', '978-0-306-40615-7'], ['0-306-40615-3']],
  isbn10: [['080442957X'], ['9780306406157']],
  isbn13: [['9780306406157'], ['9780306406158']],
  'k8s-short-name': [['Not enforced'], []],
  mac: [
    ['00:1A:2b:3c:4d:5e', '00-1a-2b-3c-4d-5e-6f-70', '001a.2b3c.4d5e'],
    ['00:1a:2b', '00:1a-2b:3c:4d:5e'],
  ],
  rgbcolor: [['rgb(0, 128,255)'], ['rgb(0,0,256)', 'rgb(01,0,0)']],
  ssn: [['123-45-6789', '123 45 6789'], ['123456789']],
  uri: [
    ['https://example.com/a?b#c', '/a b', 'urn:x', '*'],
    ['', 'example.com', 'http://a b', '/%zz', ':a', 'http://a:x'],
  ],
  uuid: [[UUID, UUID.toUpperCase().replaceAll('-', '')], [UUID.slice(1)]],
  uuid3: [[UUID.replace('-4', '-3')], [UUID]],
  uuid4: [[UUID], [UUID.replace('-a', '-c')]],
  uuid5: [[UUID.replace('-4', '-5')], [UUID]],
  password: [[''], []],
  'made-up': [['anything'], []],
  'uri-reference': [['%'], []],
};
