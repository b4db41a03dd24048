       IDENTIFICATION DIVISION.
       PROGRAM-ID. AMORTISE.
      * REPAYMENT SCHEDULE OF A LOAN WITH A LEVEL INSTALMENT, AN
      * OPTIONAL LUMP SUM, AND A RATE THAT REVERTS AFTER A FIXED TERM.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  LOAN-CARD.
           05  LC-PRINCIPAL        PIC 9(6)V99.
           05  LC-FIXED-RATE       PIC 99V99.
           05  LC-FIXED-MONTHS     PIC 99.
           05  LC-REVERT-RATE      PIC 99V99.
           05  LC-INSTALMENT       PIC 9(5)V99.
           05  LC-FIRST-YEAR       PIC 9(4).
           05  LC-FIRST-MONTH      PIC 99.
           05  LC-LUMP-PERIOD      PIC 99.
           05  LC-LUMP-SUM         PIC 9(6)V99.
       01  WS-PERIOD               PIC 9(3) VALUE 0.
       01  WS-YEAR                 PIC 9(5).
       01  WS-MONTH                PIC 99.
       01  WS-DAYS                 PIC 99.
       01  WS-RATE                 PIC 99V99.
       01  WS-STOPPED              PIC X VALUE 'N'.
       01  WS-AMOUNTS              COMP-3.
           05  WS-BALANCE          PIC S9(7)V99 VALUE 0.
           05  WS-INTEREST         PIC S9(7)V99 VALUE 0.
           05  WS-PAYMENT          PIC S9(7)V99 VALUE 0.
           05  WS-LUMP             PIC S9(7)V99 VALUE 0.
           05  WS-FREE-PART        PIC S9(7)V99 VALUE 0.
           05  WS-CHARGE           PIC S9(7)V99 VALUE 0.
           05  WS-YEAR-INTEREST    PIC S9(7)V99 VALUE 0.
           05  WS-TOTAL-COST       PIC S9(9)V99 VALUE 0.
       01  MONTH-LENGTHS           PIC X(24)
                                   VALUE '312831303130313130313031'.
       01  FILLER REDEFINES MONTH-LENGTHS.
           05  MONTH-LENGTH        PIC 99 OCCURS 12.
       01  ROW.
           05  RW-PERIOD           PIC ZZ9.
           05  RW-YEAR             PIC BZ9999.
           05  FILLER              PIC X VALUE '-'.
           05  RW-MONTH            PIC 99.
           05  RW-PAYMENT          PIC Z(6)9.99.
           05  RW-INTEREST         PIC Z(6)9.99.
           05  RW-BALANCE          PIC Z(7)9.99.
       01  WS-OUT                  PIC ZZZ,ZZZ,ZZ9.99.
       PROCEDURE DIVISION.
       0000-MAIN.
           ACCEPT LOAN-CARD
           IF LC-PRINCIPAL < 500 OR LC-FIRST-YEAR < 1970
              OR LC-FIRST-MONTH < 1 OR LC-FIRST-MONTH > 12
               DISPLAY 'CARD REJECTED'
               MOVE 8 TO RETURN-CODE
               STOP RUN
           END-IF
           MOVE LC-PRINCIPAL TO WS-BALANCE
           MOVE LC-FIRST-YEAR TO WS-YEAR
           MOVE LC-FIRST-MONTH TO WS-MONTH
           PERFORM 1000-PERIOD
               UNTIL WS-BALANCE = 0 OR WS-PERIOD = 60
                  OR WS-STOPPED = 'Y'
           IF WS-BALANCE > 0
               MOVE WS-BALANCE TO WS-OUT
               DISPLAY 'STILL OWING    ' WS-OUT
           END-IF
           MOVE WS-TOTAL-COST TO WS-OUT
           DISPLAY 'COST OF CREDIT ' WS-OUT
           STOP RUN.
       1000-PERIOD.
           ADD 1 TO WS-PERIOD
           IF WS-PERIOD > LC-FIXED-MONTHS
               COMPUTE WS-RATE = FUNCTION MIN
                   (LC-REVERT-RATE, LC-FIXED-RATE + 6)
           ELSE
               MOVE LC-FIXED-RATE TO WS-RATE
           END-IF
           MOVE MONTH-LENGTH (WS-MONTH) TO WS-DAYS
           IF WS-MONTH = 2 AND FUNCTION MOD (WS-YEAR, 4) = 0
              AND (FUNCTION MOD (WS-YEAR, 100) NOT = 0
                   OR FUNCTION MOD (WS-YEAR, 400) = 0)
               MOVE 29 TO WS-DAYS
           END-IF
           COMPUTE WS-INTEREST ROUNDED =
               WS-BALANCE * WS-RATE * WS-DAYS / 36000
           IF WS-INTEREST >= LC-INSTALMENT
               DISPLAY 'INSTALMENT TOO SMALL IN PERIOD ' WS-PERIOD
               MOVE 'Y' TO WS-STOPPED
               MOVE 4 TO RETURN-CODE
           ELSE
               PERFORM 2000-PAY
               PERFORM 4000-NEXT-MONTH
           END-IF.
       2000-PAY.
           ADD WS-INTEREST TO WS-BALANCE WS-YEAR-INTEREST
                              WS-TOTAL-COST
      * A REMAINDER UNDER 10.00 IS TAKEN WITH THIS INSTALMENT.
           IF WS-BALANCE - LC-INSTALMENT < 10
               MOVE WS-BALANCE TO WS-PAYMENT
           ELSE
               MOVE LC-INSTALMENT TO WS-PAYMENT
           END-IF
           SUBTRACT WS-PAYMENT FROM WS-BALANCE
           MOVE WS-PERIOD TO RW-PERIOD
           MOVE WS-YEAR TO RW-YEAR
           MOVE WS-MONTH TO RW-MONTH
           MOVE WS-PAYMENT TO RW-PAYMENT
           MOVE WS-INTEREST TO RW-INTEREST
           MOVE WS-BALANCE TO RW-BALANCE
           DISPLAY ROW
           IF WS-PERIOD = LC-LUMP-PERIOD AND WS-BALANCE > 0
               PERFORM 3000-LUMP-SUM
           END-IF.
       3000-LUMP-SUM.
           COMPUTE WS-LUMP = FUNCTION MIN (LC-LUMP-SUM, WS-BALANCE)
           COMPUTE WS-FREE-PART = LC-PRINCIPAL / 10
           SUBTRACT WS-LUMP FROM WS-BALANCE
           MOVE WS-LUMP TO WS-OUT
           DISPLAY 'LUMP SUM       ' WS-OUT
           IF WS-LUMP > WS-FREE-PART AND WS-PERIOD < LC-FIXED-MONTHS
               COMPUTE WS-CHARGE ROUNDED =
                   (WS-LUMP - WS-FREE-PART) * 0.03
               ADD WS-CHARGE TO WS-TOTAL-COST
               MOVE WS-CHARGE TO WS-OUT
               DISPLAY 'EARLY CHARGE   ' WS-OUT
           END-IF.
       4000-NEXT-MONTH.
           IF WS-MONTH = 12 OR WS-BALANCE = 0
               MOVE WS-YEAR-INTEREST TO WS-OUT
               DISPLAY 'YEAR INTEREST  ' WS-OUT
               MOVE 0 TO WS-YEAR-INTEREST
           END-IF
           IF WS-MONTH < 12
               ADD 1 TO WS-MONTH
           ELSE
               MOVE 1 TO WS-MONTH
               ADD 1 TO WS-YEAR
           END-IF.
