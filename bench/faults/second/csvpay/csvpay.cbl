       IDENTIFICATION DIVISION.
       PROGRAM-ID. CSVPAY.
      * TURNS A CUSTOMER'S PAYMENT LIST INTO FIXED RECORDS.
      * A LINE IS: ACCOUNT,NAME,AMOUNT,CURRENCY[,REFERENCE]
      * LINES THAT START WITH # ARE COMMENTS.
       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT CSV-FILE ASSIGN TO 'PAYCSV'
               ORGANIZATION IS LINE SEQUENTIAL.
           SELECT PAY-FILE ASSIGN TO 'PAYOUT'.
       DATA DIVISION.
       FILE SECTION.
       FD  CSV-FILE.
       01  CSV-LINE                PIC X(72).
       FD  PAY-FILE.
       01  PAY-REC.
           05  PY-ACCOUNT          PIC 9(8).
           05  PY-NAME             PIC X(14).
           05  PY-AMOUNT           PIC S9(7)V99 SIGN LEADING SEPARATE.
           05  PY-CURRENCY         PIC X(3).
           05  PY-REFERENCE        PIC X(10).
           05  PY-ROUTE            PIC X.
       WORKING-STORAGE SECTION.
       01  WS-EOF                  PIC X VALUE 'N'.
       01  WS-LINE-NO              PIC 9(4) VALUE 0.
       01  WS-FIELDS.
           05  F-ACCOUNT           PIC X(10).
           05  F-NAME              PIC X(24).
           05  F-AMOUNT            PIC X(14).
           05  F-CURRENCY          PIC X(4).
               88  F-CURRENCY-OK   VALUE 'GBP' 'EUR' 'USD' 'CHF'.
           05  F-REFERENCE         PIC X(10).
       01  WS-FIELD-COUNT          PIC 99.
       01  WS-ACCOUNT-LEN          PIC 99.
       01  WS-LEADING              PIC 99.
       01  WS-ERROR                PIC X(16).
       01  WS-VALUE                PIC S9(14)V9(4) COMP-3.
       01  WS-GOOD                 PIC 9(4) VALUE 0.
       01  WS-BAD                  PIC 9(4) VALUE 0.
       01  WS-HASH                 PIC 9(9) VALUE 0.
       01  WS-STERLING             PIC S9(11)V99 COMP-3 VALUE 0.
       01  WS-OUT                  PIC -(11)9.99.
       PROCEDURE DIVISION.
       0000-MAIN.
           OPEN INPUT CSV-FILE OUTPUT PAY-FILE
           PERFORM UNTIL WS-EOF = 'Y'
               READ CSV-FILE
                   AT END MOVE 'Y' TO WS-EOF
                   NOT AT END PERFORM 1000-LINE
               END-READ
           END-PERFORM
           CLOSE CSV-FILE PAY-FILE
           MOVE WS-STERLING TO WS-OUT
           DISPLAY 'GOOD ' WS-GOOD ' BAD ' WS-BAD ' HASH ' WS-HASH
           DISPLAY 'STERLING ' WS-OUT
           IF WS-BAD > 0
               MOVE 4 TO RETURN-CODE
           END-IF
           STOP RUN.
       1000-LINE.
           ADD 1 TO WS-LINE-NO
           IF CSV-LINE NOT = SPACES AND CSV-LINE (1:1) NOT = '#'
               PERFORM 2000-SPLIT
               IF WS-ERROR = SPACES
                   PERFORM 3000-VALIDATE
               END-IF
               IF WS-ERROR = SPACES
                   PERFORM 4000-BUILD
               ELSE
                   ADD 1 TO WS-BAD
                   DISPLAY 'LINE ' WS-LINE-NO ' ' WS-ERROR
               END-IF
           END-IF.
       2000-SPLIT.
           MOVE SPACES TO WS-FIELDS WS-ERROR
           MOVE 0 TO WS-FIELD-COUNT WS-ACCOUNT-LEN
           UNSTRING CSV-LINE DELIMITED BY ','
               INTO F-ACCOUNT COUNT IN WS-ACCOUNT-LEN
                    F-NAME F-AMOUNT F-CURRENCY F-REFERENCE
               TALLYING IN WS-FIELD-COUNT
               ON OVERFLOW MOVE 'TOO MANY FIELDS' TO WS-ERROR
           END-UNSTRING
           IF WS-FIELD-COUNT < 4
               MOVE 'TOO FEW FIELDS' TO WS-ERROR
           END-IF.
       3000-VALIDATE.
           MOVE FUNCTION UPPER-CASE (F-CURRENCY) TO F-CURRENCY
           EVALUATE TRUE
               WHEN WS-ACCOUNT-LEN < 6 OR WS-ACCOUNT-LEN > 8
                   MOVE 'ACCOUNT LENGTH' TO WS-ERROR
               WHEN F-ACCOUNT (1:WS-ACCOUNT-LEN) NOT NUMERIC
                   MOVE 'ACCOUNT DIGITS' TO WS-ERROR
               WHEN F-NAME = SPACES
                   MOVE 'NO NAME' TO WS-ERROR
               WHEN NOT F-CURRENCY-OK
                   MOVE 'CURRENCY' TO WS-ERROR
               WHEN F-AMOUNT = SPACES
                 OR FUNCTION TEST-NUMVAL (F-AMOUNT) NOT = 0
                   MOVE 'AMOUNT' TO WS-ERROR
               WHEN OTHER
                   COMPUTE WS-VALUE = FUNCTION NUMVAL (F-AMOUNT)
                   IF FUNCTION ABS (WS-VALUE) < 0.01
                      OR FUNCTION ABS (WS-VALUE) > 5000000
                       MOVE 'AMOUNT RANGE' TO WS-ERROR
                   END-IF
           END-EVALUATE.
       4000-BUILD.
           MOVE F-ACCOUNT (1:WS-ACCOUNT-LEN) TO PY-ACCOUNT
           MOVE 0 TO WS-LEADING
           INSPECT F-NAME TALLYING WS-LEADING FOR LEADING SPACES
           MOVE F-NAME (WS-LEADING + 1:) TO PY-NAME
           INSPECT PY-NAME REPLACING ALL '&' BY '+'
           COMPUTE PY-AMOUNT ROUNDED = WS-VALUE
           MOVE F-CURRENCY TO PY-CURRENCY
           IF F-REFERENCE = SPACES
               MOVE 'NONREF' TO PY-REFERENCE
           ELSE
               MOVE F-REFERENCE TO PY-REFERENCE
           END-IF
           EVALUATE TRUE
               WHEN PY-AMOUNT < 0           MOVE 'D' TO PY-ROUTE
               WHEN PY-CURRENCY NOT = 'GBP' MOVE 'X' TO PY-ROUTE
               WHEN PY-AMOUNT > 250000      MOVE 'H' TO PY-ROUTE
               WHEN OTHER                   MOVE 'F' TO PY-ROUTE
           END-EVALUATE
           IF PY-CURRENCY = 'GBP'
               ADD PY-AMOUNT TO WS-STERLING
           END-IF
           COMPUTE WS-HASH =
               FUNCTION MOD (WS-HASH + PY-ACCOUNT, 1000000000)
           ADD 1 TO WS-GOOD
           WRITE PAY-REC.
