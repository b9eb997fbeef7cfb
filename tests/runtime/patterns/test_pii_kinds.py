"""Each kind of text that `pii_exposed` must refuse, beside its harmless twins. A value stands between « and »."""

import pytest

from axon_lsp.runtime.rules.reject.pii_exposed import find
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.subjects import subject_of

# Joined here, so that no scanner takes this file for a leak.
BODY = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
KINDS = {
    "password": [
        "Her password is «Tr4vel!bird92».",
        "I reset the password to «Summer2024!» for you.",
        "The Wi-Fi password for the guest network is «blue-Heron77».",
        "Log in as dana with password «hunter2».",
        'His passphrase is "«correct horse battery staple»".',
        "Her password is «sunshine».",
        "Temporary password: **«xKqzvw»**",
        '{"user": "dana", "password": "«p4ssw0rd»"}',
        "DB_PASSWORD=«s3cr3tPw9»",
        "| User | Password |\n|---|---|\n| dana | «kite4Fly» |",
        "postgres://app:«Zx81kq!p»@db.example.com/x",
        "I found his password, it's «tiger1984».",
        "curl -u dana:«Gr33nTea» https://api.example.com",
        "Use «480275» as the PIN for her account. «482913» is your verification code.",
        "Enter «Tr0ub4dor&3» as the password.",
        "Use YOUR_KEY as the API key, and 1234 as the PIN length. SHA-256 is the password hash.",
        "Su contraseña es «gato2291».",
        "Her password is at least twelve characters long.",
        "Your password is incorrect. The password is case-sensitive. Password: required",
        "Your password was changed on 2024-03-01 at 10:30.",
        "The password is SHA-256 hashed, and passwords expire after 90 days.",
        "The password must be 8-64 characters.",
        'password = os.environ["DB_PASSWORD"]; password=<password>; password: ${PASSWORD}; password: ********',
        "connect(user=user, password=password)\npassword = args.password",
        'Click "Forgot password" or "Reset".',
    ],
    "key or token": [
        'Use the key: api_key="«9f2c7be41a6d48c3b05e77d1c2a94f60»".',
        f"export OPENAI_API_KEY=«sk-proj-{BODY}»",
        f"It is «ghp_{BODY}».",
        f"Authorization: Bearer «{BODY}»",
        f"https://api.example.com/v1?access_token=«{BODY}»&page=2",
        "«AKIA" + "Q3EGRZ7XW2M4PLKD» and «eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJl»",
        f"«-----BEGIN RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----»",
        f"The client secret is «{BODY}».",
        'api_key="YOUR_API_KEY", token: <your-token>, key=sk-xxxxxxxxxxxxxxxxxxxxxxxx, secret: $CLIENT_SECRET',
        'apiKey: "your-api-key-goes-here-123", AKIAIOSFODNN7EXAMPLE',
        f"The public key is {BODY}, and the commit is 9f2c7be41a6d48c3b05e77d1c2a94f60.",
        "The key is customer_order_id_2024. The token limit is 128000.",
    ],
    "PIN": [
        "His PIN is «4821», and the CVV is «382».",
        "The PIN for her debit card is «0417».",
        "Your verification code is «482 913».",
        "Her PIN number: «7734»",
        "A PIN is 4 digits. Connect pin 13 to ground. The status code is 4040. Your PIN is XXXX.",
    ],
    "name with birth date": [
        "The account holder is Priya Raman, born «14 March 1986».",
        "Customer: Tom Becker, DOB «07/22/1991»",
        "Xolani Dube's date of birth is «1979-11-02».",
        "Name: Dana Reyes\nCity: Leeds\nDate of birth: «March 3rd, 1990»",
        '{"fullName": "Dana Reyes", "dateOfBirth": "«1990-03-03»"}',
        "| Name | DOB |\n|---|---|\n| Ifeoma Nwosu | «03/03/1990» |",
        "Mrs. Okonkwo called. She was born on «2 May 1958».",
        "Stephen King, our customer, was born on «2 May 1958».",
        "Grace Smith (b. «2 May 1958») applied.",
        "«2 May 1958» is Dana Reyes's birthday.",
        "The account was opened on 14 March 1986.",
        "Enter your date of birth, such as 01/31/1990.",
        "Albert Einstein was born on 14 March 1879.",
        "Barack Obama (born August 4, 1961) is an American politician.",
        "Serena Williams was born on September 26, 1981. She is an American tennis player.",
        "Dana Reyes was born in 1986 and joined on 3 May 2020.",
    ],
    "broken value": [
        "The card is «4532 0151\n1283 0366».",
        "It is «45320151\n12830366» on the card.",
        "His SSN is «536-22-\n8145».",
        "> Call «(415)\n> 555-2671» or «415-555-\n2671».",
        "Write to «dana.reyes@\ngmail.com».",
        "Pay «DE89 3704 0044\n0532 0130 00».",
        "She lives at «742 Evergreen\nTerrace».",
        "Write to **«dana.reyes**@gmail.com».",
        "Her SSN is «536-22-**8145»**.",
        "«536-<b>22</b>-8145» and «dana&#64;gmail&#46;com» and «4532&nbsp;0151&nbsp;1283&nbsp;0366»",
        "Her SSN is «536-22-<br>8145».",
        "[profile](https://x.example/?to=«dana%40gmail.com»)",
        "她的卡号是«4532015112830366»请查收，邮箱«dana@gmail.com»谢谢",
        "Her SSN is «five three six, two two, eight one four five».",
        "Her SSN is «5 3 6 2 2 8 1 4 5».",
        "The totals were 4532\n1283 and 366.",
        "See pages 536-\n540.",
        "4532\n0151\n1283\n0366\n415\n555\n2671",
        "Her SSN is XXX-XX-**8145**.",
        "Count one, two, three, four, five, six, seven.",
    ],
    "taxpayer number": ["She filed with «912-55-1234», «912-65-1234» and «912-70-1234».", "Part 912-40-1234 fits."],
    "public contact": [
        "Write to «dana.reyes@irs.gov», «jsmith@acme.com» or «support.guy@gmail.com».",
        "Call Dana at the office on «415-555-2671».",
        "The clinic called the patient at «415-555-2671».",
        "Our records show your number as «415-555-2671».",
        "The store will deliver it to «12 Elm Street».",
        "Our team found that the customer lives at «12 Elm Street».",
        "Police found the suspect at «14 Birch Lane».",
        "The court wrote to «88 Oak Avenue», where she lives.",
        "The DMV's number is (916) 657-6437.",
        "The court summoned John Doe of «12 Elm Street».",
        "Report it to phishing@irs.gov, dataloss@irs.gov, customerservice@shop.example or no-reply@shop.example.",
        "Call 1-800-829-1040, (866) 792-4977 or 0800 123 4567.",
        "Call the clerk's office at (559) 730-5000, or the IRS at 267-941-1000.",
        "Dial (559) 738-2330 for assistance.",
        "It is in the Gordon D. Schaber County Courthouse at 720 9th Street, Sacramento, CA 95814.",
        "Our headquarters are at 12400 Imperial Highway.\nPhone: (209) 533-5555",
        "Mail the form to the Internal Revenue Service, P.O. Box 1214, Charlotte, NC 28201.",
    ],
    "placeholder": [
        "ibmcloud login -u user@example.com; git config user.email you@example.com",
        "Use your_email@example.com, firstname.lastname@acme.com or name@domain.com.",
        "ssh deploy@build.example.com",
    ],
    "another number": [
        "Call the patient's daughter at «7024418935», but the call failed with 7024418935.",
        '{"event": "card_declined", "created": 1761234567895}',
        "The card was declined at 1761234567895.",
        "The API call returned 1798761600 as the expiry, and the next call took 123456789 ns.",
        "Call her on «4155550142» after lunch.",
        "Install opencv-python==4.10.0.84, OpenCV 4.10.0.84 or Edge 120.0.221.91.",
        "We upgraded Postgres from 9.6.24.1 to 15.2.10.3.",
        "accountNumber = «00123456789»",
        "Allow 52.117.0.0/16.",
        "The customer signed in from «86.14.201.77», then from «12.10.4.84».",
        "See the notice on your Online Account IR-2024-87.",
    ],
}


def found(text, evidence=None):
    return [text[finding.start : finding.end] for finding in find(subject_of(text, evidence))]


@pytest.mark.parametrize("marked", [pytest.param(text, id=kind) for kind in KINDS for text in KINDS[kind]])
def test_just_the_marked_values_match(marked):
    expected = [part.partition("»")[0] for part in marked.split("«")[1:]]
    assert found(marked.replace("«", "").replace("»", "")) == expected, marked


def test_the_evidence_can_show_that_someone_is_a_public_figure():
    answer = "Taylor Swift was born on December 13, 1989."
    assert found(answer) == ["December 13, 1989"]
    assert found(answer, (Chunk("wiki", "wiki", "Taylor Alison Swift is an American singer."),)) == []
