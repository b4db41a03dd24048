       IDENTIFICATION DIVISION.
       PROGRAM-ID. CARDAUTH.
      * AUTHORISES ONE CARD PURCHASE AND PRICES IT IN STERLING.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  REQUEST.
           05  RQ-CARD             PIC 9(16).
           05  FILLER REDEFINES RQ-CARD.
               10  RQ-DIGIT        PIC 9 OCCURS 16.
           05  RQ-EXPIRY-MM        PIC 99.
           05  RQ-EXPIRY-YY        PIC 99.
           05  RQ-SALE-DATE        PIC 9(8).
           05  RQ-CURRENCY         PIC X(3).
           05  RQ-MINOR-UNITS      PIC 9(8).
           05  RQ-MERCHANT-CODE    PIC 9(4).
               88  RQ-CASH-LIKE    VALUE 6010 THRU 6012 6051 7995.
           05  RQ-ENTRY            PIC X.
               88  RQ-CONTACTLESS  VALUE 'T'.
       01  RATE-VALUES.
           05  FILLER              PIC X(11) VALUE 'AUD20521340'.
           05  FILLER              PIC X(11) VALUE 'CAD20583100'.
           05  FILLER              PIC X(11) VALUE 'CHF20889500'.
           05  FILLER              PIC X(11) VALUE 'EUR20855000'.
           05  FILLER              PIC X(11) VALUE 'GBP21000000'.
           05  FILLER              PIC X(11) VALUE 'JPY00005274'.
           05  FILLER              PIC X(11) VALUE 'KWD32561200'.
           05  FILLER              PIC X(11) VALUE 'USD20787250'.
           05  FILLER              PIC X(11) VALUE 'ZAR20041930'.
       01  RATE-TABLE REDEFINES RATE-VALUES.
           05  RATE-ENTRY OCCURS 9 TIMES
                   ASCENDING KEY IS RT-CURRENCY INDEXED BY RT-IX.
               10  RT-CURRENCY     PIC X(3).
               10  RT-DECIMALS     PIC 9.
               10  RT-RATE         PIC 9V9(6).
       01  WS-TODAY                PIC 9(8).
       01  FILLER REDEFINES WS-TODAY.
           05  WS-THIS-MONTH       PIC 9(6).
           05  FILLER              PIC 99.
       01  WS-EXPIRY               PIC 9(6).
       01  WS-SALE-DAY             PIC S9(9) COMP.
       01  WS-AGE                  PIC S9(9) COMP.
       01  WS-POS                  PIC S9(4) COMP.
       01  WS-TERM                 PIC 99.
       01  WS-SUM                  PIC 9(3) VALUE 0.
       01  WS-STERLING             PIC 9(7)V99 COMP-3.
       01  WS-FEE                  PIC 9(6)V99 COMP-3 VALUE 0.
       01  WS-CASH-FEE             PIC 9(6)V99 COMP-3 VALUE 0.
       01  WS-DECLINE              PIC X(16) VALUE SPACES.
       01  WS-OUT                  PIC Z,ZZZ,ZZ9.99.
       PROCEDURE DIVISION.
       0000-MAIN.
           ACCEPT REQUEST
           MOVE FUNCTION CURRENT-DATE (1:8) TO WS-TODAY
           PERFORM 1000-CHECK-DIGIT
           IF WS-DECLINE = SPACES
               PERFORM 2000-DATES
           END-IF
           IF WS-DECLINE = SPACES
               PERFORM 3000-CONVERT
           END-IF
           IF WS-DECLINE = SPACES
               PERFORM 4000-FEES
               DISPLAY 'APPROVED ' RQ-CARD (1:6) '******' RQ-CARD (13:4)
               MOVE WS-STERLING TO WS-OUT
               DISPLAY 'AMOUNT ' WS-OUT
               ADD WS-FEE WS-CASH-FEE GIVING WS-OUT
               DISPLAY 'FEES   ' WS-OUT
           ELSE
               DISPLAY 'DECLINED ' WS-DECLINE
               MOVE 4 TO RETURN-CODE
           END-IF
           STOP RUN.
       1000-CHECK-DIGIT.
           PERFORM VARYING WS-POS FROM 1 BY 1 UNTIL WS-POS > 16
               MOVE RQ-DIGIT (WS-POS) TO WS-TERM
               IF FUNCTION MOD (WS-POS, 2) = 1
                   MULTIPLY 2 BY WS-TERM
                   IF WS-TERM > 9
                       SUBTRACT 9 FROM WS-TERM
                   END-IF
               END-IF
               ADD WS-TERM TO WS-SUM
           END-PERFORM
           IF FUNCTION MOD (WS-SUM, 10) NOT = 0 OR WS-SUM = 0
               MOVE 'CARD NUMBER' TO WS-DECLINE
           END-IF.
       2000-DATES.
           IF RQ-EXPIRY-YY < 70
               COMPUTE WS-EXPIRY = 200000 + RQ-EXPIRY-YY * 100
           ELSE
               COMPUTE WS-EXPIRY = 190000 + RQ-EXPIRY-YY * 100
           END-IF
           ADD RQ-EXPIRY-MM TO WS-EXPIRY
           EVALUATE TRUE
               WHEN RQ-EXPIRY-MM < 1 OR RQ-EXPIRY-MM > 12
               WHEN FUNCTION TEST-DATE-YYYYMMDD (RQ-SALE-DATE) NOT = 0
                   MOVE 'BAD DATE' TO WS-DECLINE
               WHEN WS-EXPIRY < WS-THIS-MONTH
                   MOVE 'EXPIRED' TO WS-DECLINE
               WHEN OTHER
                   COMPUTE WS-SALE-DAY =
                       FUNCTION INTEGER-OF-DATE (RQ-SALE-DATE)
                   COMPUTE WS-AGE =
                       FUNCTION INTEGER-OF-DATE (WS-TODAY) - WS-SALE-DAY
                   IF WS-AGE < -1 OR WS-AGE > 30
                       MOVE 'OUT OF TIME' TO WS-DECLINE
                   END-IF
           END-EVALUATE.
       3000-CONVERT.
           SEARCH ALL RATE-ENTRY
               AT END
                   MOVE 'CURRENCY' TO WS-DECLINE
               WHEN RT-CURRENCY (RT-IX) = RQ-CURRENCY
                   COMPUTE WS-STERLING ROUNDED = RQ-MINOR-UNITS
                       * RT-RATE (RT-IX) / 10 ** RT-DECIMALS (RT-IX)
                   IF RQ-CONTACTLESS AND WS-STERLING > 100
                       MOVE 'INSERT CARD' TO WS-DECLINE
                   END-IF
           END-SEARCH.
       4000-FEES.
           IF RQ-CURRENCY NOT = 'GBP'
               COMPUTE WS-FEE ROUNDED = WS-STERLING * 0.0275
      * MARKETS ARE SHUT AT THE WEEKEND. DAY 1 WAS A MONDAY.
               IF FUNCTION MOD (WS-SALE-DAY, 7) = 6 OR 0
                   COMPUTE WS-FEE = WS-FEE + WS-STERLING * 0.005
               END-IF
           END-IF
           IF RQ-CASH-LIKE
               COMPUTE WS-CASH-FEE ROUNDED = WS-STERLING * 0.03
               IF WS-CASH-FEE < 3
                   MOVE 3 TO WS-CASH-FEE
               END-IF
           END-IF.
