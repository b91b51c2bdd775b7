test_cases:
  - input: I need something on the poster that people can scan to open our site
    expect_skill: qr-code
  - input: Decode the square in this screenshot
    expect_skill: qr-code
  - input: Let visitors join our Wi-Fi with their phone camera
    expect_skill: qr-code
  - input: Turn this link into a scannable image
    expect_skill: qr-code
    expect_not_skill: page-summary
  - input: Where does the QR in this photo lead?
    expect_skill: qr-code
